/**
 * The AMA Manual of Style's reference list (11th edition), for articles and web pages.
 * Citation.js ships Vancouver and APA, but not this.
 */
export const AMA_STYLE = `<?xml version="1.0" encoding="utf-8"?>
<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0" page-range-format="expanded"
  demote-non-dropping-particle="never">
  <info><title>AMA</title><id>warrant-ama</id></info>
  <locale><terms><term name="page-range-delimiter">-</term></terms></locale>
  <citation><layout><text variable="citation-number"/></layout></citation>
  <bibliography et-al-min="7" et-al-use-first="3">
    <layout>
      <group delimiter=". " suffix=".">
        <text variable="citation-number"/>
        <names variable="author">
          <name name-as-sort-order="all" sort-separator=" " initialize-with="" delimiter-precedes-et-al="always"/>
        </names>
        <text variable="title"/>
        <text variable="container-title" font-style="italic" strip-periods="true"/>
        <group delimiter=":">
          <group delimiter=";">
            <date variable="issued"><date-part name="year"/></date>
            <group><text variable="volume"/><text variable="issue" prefix="(" suffix=")"/></group>
          </group>
          <text variable="page"/>
        </group>
      </group>
      <choose>
        <if variable="DOI"><text variable="DOI" prefix=" doi:"/></if>
        <else><text variable="URL" prefix=" "/></else>
      </choose>
    </layout>
  </bibliography>
</style>`;
