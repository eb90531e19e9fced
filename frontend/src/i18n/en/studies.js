export default {
  "nav.name": "Pages",
  "nav.playground": "Playground",
  "nav.playground.tip": "Train one model, and change it while it trains.",
  "nav.lessons": "Lessons",
  "nav.lessons.tip": "Guided experiments, one idea at a time.",
  "nav.studies": "Studies",
  "nav.studies.tip":
    "Train many models at once, to see which setting is best and how sure that is.",
  "nav.kept": "My runs",
  "nav.kept.tip": "The runs, studies and tables that the server keeps for you.",
};
