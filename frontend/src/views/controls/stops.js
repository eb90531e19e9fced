// Where the sliders stop: the useful part of each range. Any other value can be typed.

/** 1, 2, 5, 10, 20… from one power of ten to another. @param {number} from @param {number} to @param {number[]} [digits] */
function decades(from, to, digits = [1, 2, 5]) {
  const powers = Array.from({ length: to - from }, (_, index) => from + index);
  const stops = powers.flatMap((power) => digits.map((digit) => `${digit}e${power}`));
  return [...stops, `1e${to}`].map(Number);
}

/** @param {number} from @param {number} to @param {number} [step] */
function evenly(from, to, step = 1) {
  const length = Math.round((to - from) / step) + 1;
  return Array.from({ length }, (_, index) => Number((from + index * step).toFixed(6)));
}

export const DEPTHS = [...evenly(0, 10), 12, 15, 20, 25, 30, 40, 50];
export const WIDTHS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256, 512];

/** @type {Record<string, number[]>} A setting that is not here gets a box alone. */
export const STOPS = {
  "data.train_rows": decades(1, 4),
  "data.validation_rows": decades(1, 4),
  "data.test_rows": [0, ...decades(1, 4)],
  "data.noise": evenly(0, 1, 0.05),
  "data.label_noise": evenly(0, 0.5, 0.05),
  "data.classes": evenly(2, 8),
  "data.clusters": evenly(1, 5),
  "data.features": decades(0, 3),
  "data.informative": [0, ...decades(0, 3)],
  "data.signal": evenly(0, 4, 0.25),
  "data.minority": [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5],
  "data.extra_columns": [0, ...decades(0, 3)],
  "data.outliers": [0, 1, 2, 3, 5, 10],
  "data.rescale": decades(-3, 3, [1]),
  "data.shift": evenly(0, 2, 0.1),
  "data.degree": evenly(1, 20),
  "data.balance_jitter": evenly(0, 1, 0.05),
  "model.ensemble": [1, 2, 3, 5, 10, 20],
  "model.ensemble_rows": evenly(0.1, 1, 0.1),
  "model.c": decades(-3, 3, [1, 3]),
  "model.gamma": decades(-3, 2, [1, 3]),
  "model.max_depth": [...evenly(1, 10), 15, 20, 50],
  "training.patience": [0, ...decades(1, 3)],
  "training.holdout": evenly(0.05, 0.5, 0.05),
  "training.jitter": evenly(0, 1, 0.05),
  "training.image_shift": evenly(0, 4),
  "training.keep_largest": [0, ...decades(0, 3)],
  "model.threshold": evenly(0.01, 0.99, 0.01),
  "model.dropout": evenly(0.05, 0.95, 0.05),
  "model.init_scale": decades(-2, 1, [1, 1.5, 2, 3, 5, 7]),
  "training.learning_rate": decades(-5, 1, [1, 2, 3, 5]),
  "training.batch_size": [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024],
  "training.weight_decay": decades(-5, 1, [1, 2, 3, 5]),
  "training.l1": [0, ...decades(-5, 0)],
  "training.clip_norm": [0, ...decades(-2, 2)],
  "training.schedule_steps": decades(2, 4),
};
