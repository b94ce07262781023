import { anyOf, pattern, wordList } from '../pattern.js';

/** Endings that the WHO reserves for classes of International Nonproprietary Names. */
const STEM = anyOf(`
  mab [tn]inib [a-z]{2}nib parib ciclib lisib zomib degib cept vastatin sartan pril olol [ai]lol dipine
  formin gliptin gliflozin glitazone glutide patide natide glinide prazole conazole [ie]dazole tidine
  cillin mycin micin cycline oxacin penem vir vudine citabine rabine platin taxel rubicin tecan mustine
  trexate trexed lutamide rozole xifene? parin xaban gatran grel grelor teplase coxib profen fenac oxicam
  caine azepam azolam barbital oxetine faxine triptyline pramine [aeo]tiapine zapine peridol peridone
  piprazole triptan gepant setron lukast (?:bu|me|mo|an|da|ca)terol tropium [ai]sone solone sonide dronate thiazide semide
  afil azosin sentan fibrate limus imod domide codone morphone orphine fentanil racetam gabalin stigmine
  leucel vaptan`);

const BY_STEM = pattern`^(?:[a-z]{2,}${STEM}|(?:cef|ceph)[a-z]{1,8}(?:xin|lin|xime|xone|dime|pime|nir|clor))$`;

const LOOKALIKES = new Set(
  wordList('accept except concept intercept precept percept histidine cytidine ecdysone'),
);

const COMMON_NAMES = new Set(
  wordList(`
    acarbose acetaminophen adrenaline allopurinol amiodarone amphetamine aspirin atropine azathioprine
    baclofen buprenorphine bupropion carbamazepine chloroquine ciclosporin citalopram clonidine codeine colchicine
    cyclophosphamide cyclosporine digoxin donepezil epinephrine escitalopram ezetimibe fentanyl finasteride
    fluorouracil gabapentin glibenclamide gliclazide glimepiride glipizide glyburide heroin
    hydroxychloroquine ibuprofen indomethacin insulin isoniazid isotretinoin ivermectin ketamine lamotrigine
    levodopa levothyroxine linezolid lithium melatonin memantine methadone methylphenidate mirtazapine morphine
    naloxone naltrexone naproxen nitroglycerin paracetamol phenytoin pregabalin propofol rifampicin rifampin sertraline
    spironolactone sulfasalazine tamsulosin temozolomide theophylline topiramate tramadol trazodone
    trimethoprim valproate varenicline verapamil vincristine warfarin zolpidem
    advil ambien avastin coumadin eliquis enbrel glucophage herceptin humira jardiance keytruda lipitor
    mounjaro opdivo oxycontin ozempic paxlovid percocet plavix prozac tylenol valium viagra vicodin wegovy
    xanax xarelto zoloft`),
);

/** The drugs that a text names, in lower case and in order, each once. A name with no known stem is missed. */
export function drugNames(text: string): string[] {
  const words = new Set(text.toLowerCase().match(/[a-z]{5,}/g));
  return [...words].filter(
    (word) => COMMON_NAMES.has(word) || (word.length < 40 && BY_STEM.test(word) && !LOOKALIKES.has(word)),
  );
}
