// What extractive mode looks for under a heading. Each cue matches the start of a word or phrase.

const cues = (list: string) => list.split(/,\s+/);

export const HARM_CUES =
  cues(`adverse event, serious adverse, adverse effect, adverse reaction, side effect, harm,
  toxic, tolerated, tolerability, safety, complication, bleeding, haemorrhag, hemorrhag, hypoglyc, acidosis,
  myopathy, nausea, diarrh, liver injury, liver failure, malformation, more common, more frequent, excess risk`);

export const DOUBT_CUES =
  cues(`limitation, limited by, limited evidence, which limits, conflict, inconsistent,
  contradict, contrary to, controvers, heterogene, risk of bias, publication bias, residual confounding,
  confounding by, underpowered, small sample, low quality, poor quality, interpreted with caution,
  not definitive, insufficient evidence`);

export const OPEN_QUESTION_CUES = cues(`further research, further stud, further trial, further investigation,
  future stud, future research, future trial, more research, studies are needed, trials are needed,
  trial is needed, warranted, remains to be, remain to be, remains unknown, is unknown, unclear,
  remains uncertain, is uncertain`);

export const DEFINITION_CUES =
  cues(`is defined as, was defined as, were defined as, defined by, refers to, is known as,
  also known as, also called, is characterized by, is characterised by, is a condition, is a disease, is a disorder`);

export const CAUSE_CUES =
  cues(`caused by, causes, cause of, due to, attribut, result of, resulted from, results from,
  leads to, led to, because, owing to, risk factor, explained by, contribut, mechanism`);
