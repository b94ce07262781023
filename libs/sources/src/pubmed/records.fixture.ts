export const article = (
  pmid,
  { title = `Paper ${pmid}.`, inArticle = '', inCitation = '', ids = '', after = '' } = {},
) =>
  `<PubmedArticle><MedlineCitation><PMID>${pmid}</PMID>
    <Article><ArticleTitle>${title}</ArticleTitle>${inArticle}</Article>${inCitation}
  </MedlineCitation><PubmedData><ArticleIdList>${ids}</ArticleIdList>${after}</PubmedData></PubmedArticle>`;

export const articleSet = (...articles) =>
  `<?xml version="1.0"?><PubmedArticleSet>${articles.join('')}</PubmedArticleSet>`;

export const hits = (idlist, more = {}) => ({
  esearchresult: { count: String(idlist.length), idlist, ...more },
});

export const link = (type, pmid) =>
  `<CommentsCorrectionsList><CommentsCorrections RefType="${type}"><RefSource>J Test. 2021.</RefSource>
  <PMID>${pmid}</PMID></CommentsCorrections></CommentsCorrectionsList>`;

export const doi = (value) => `<ArticleId IdType="doi">${value}</ArticleId>`;

export const typed = (...types) =>
  `<PublicationTypeList>${types.map((type) => `<PublicationType>${type}</PublicationType>`).join('')}</PublicationTypeList>`;
