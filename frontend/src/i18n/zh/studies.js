export default {
  "nav.name": "页面",
  "nav.playground": "实验台",
  "nav.playground.tip": "训练一个模型，并在训练中途改动它。",
  "nav.lessons": "课程",
  "nav.lessons.tip": "带讲解的实验，每次弄清一个概念。",
  "nav.studies": "研究",
  "nav.studies.tip": "一次训练许多模型，看哪个设置最好、有多大把握。",
  "nav.kept": "我的记录",
  "nav.kept.tip": "服务器为你保存的训练、研究和表格。",
};
