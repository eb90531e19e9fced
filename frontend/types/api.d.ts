// Generated from backend/gradarium/spec by `npm run types`. Do not edit.

export interface Models {
  Acknowledgement?: Acknowledgement;
  Band?: Band;
  Boundary?: Boundary;
  Catalog?: Catalog;
  Changes?: Changes;
  Comparison?: Comparison;
  ComparisonRequest?: ComparisonRequest;
  Confusion?: Confusion;
  Curve?: Curve;
  Data?: Data;
  Diagnosis?: Diagnosis;
  Distribution?: Distribution;
  Divergence?: Divergence;
  Edit?: Edit;
  Experiment?: Experiment;
  Fix?: Fix;
  Fork?: Fork;
  Frame?: Frame;
  Grid?: Grid;
  Health?: Health;
  Histogram?: Histogram;
  Layer?: Layer;
  LayerDetails?: LayerDetails;
  Limits?: Limits;
  LiveModel?: LiveModel;
  LiveTraining?: LiveTraining;
  Model?: Model;
  Moments?: Moments;
  NetworkLayer?: NetworkLayer;
  Neuron?: Neuron;
  Pace?: Pace;
  Points?: Points;
  Problem?: Problem;
  Recipe?: Recipe;
  Refusal?: Refusal;
  Run?: Run;
  RunStatus?: RunStatus;
  Scatter?: Scatter;
  Scene?: Scene;
  Setting?: Setting;
  Side?: Side;
  SignedHistogram?: SignedHistogram;
  Snapshot?: Snapshot;
  Source?: Source;
  StreamFrame?: StreamFrame;
  Surface?: Surface;
  Training?: Training;
  Variance?: Variance;
  Verdict?: Verdict;
  Watch?: Watch;
  WeightEdit?: WeightEdit;
}
/**
 * From a client that asked to acknowledge: one for each frame that it has dealt with.
 */
export interface Acknowledgement {
  type: "ack";
}
/**
 * Over the seeds that are still finite, at each recorded step.
 */
export interface Band {
  low: (number | null)[];
  median: (number | null)[];
  high: (number | null)[];
}
/**
 * For classes on a plane.
 */
export interface Boundary {
  kind: "boundary";
  probability: Grid;
  /**
   * With more than two classes: base64 of the likeliest one's index, laid out as the grid.
   */
  classes: string | null;
}
/**
 * Values at the centres of equal cells that fill the scene's `bounds`.
 */
export interface Grid {
  columns: number;
  /**
   * 1 where the data has one column.
   */
  rows: number;
  /**
   * Base64 of one byte a cell, row by row. The first row is the bottom one, and each row runs
   * from left to right. Bytes 0 to 254 span `low` to `high`; 255 is not finite.
   */
  values: string;
  low: number;
  high: number;
}
export interface Catalog {
  /**
   * By dotted name.
   */
  settings: {
    [k: string]: Setting;
  };
  sources: {
    [k: string]: Source;
  };
  limits: Limits;
  presets: {
    [k: string]: Experiment;
  };
}
/**
 * One field of an experiment. For a list, the choices and the range are those of an item.
 */
export interface Setting {
  /**
   * integer, number, boolean, string or array.
   */
  type: string;
  description: string;
  default: unknown;
  /**
   * Whether it can change in mid-run.
   */
  live: boolean;
  choices: string[] | null;
  minimum: number | null;
  maximum: number | null;
  /**
   * A maximum that is itself not allowed.
   */
  below: number | null;
  max_items: number | null;
}
/**
 * What is known of a data source before any row is made.
 */
export interface Source {
  task: "classification" | "regression";
  /**
   * Null where `data.features` decides.
   */
  columns: number | null;
  /**
   * Null for regression, and where `data.classes` decides.
   */
  classes: number | null;
  /**
   * The size of a real data set. Null for a generator.
   */
  rows: number | null;
  /**
   * The data settings that this source reads, with their defaults. It ignores the others.
   * A null default is worked out from the other settings.
   */
  defaults: {
    [k: string]: unknown;
  };
}
/**
 * The limits that no single setting's range expresses.
 */
export interface Limits {
  /**
   * Weights and biases in one network.
   */
  parameters: number;
  /**
   * Rows in a batch × parameters. A step cannot be interrupted, so it has to be short.
   */
  step_work: number;
  /**
   * Rows in a batch × units in the network, inputs included.
   */
  batch_values: number;
  /**
   * Rows × columns of generated data.
   */
  data_values: number;
  /**
   * Edits in one run.
   */
  edits: number;
  /**
   * Steps a second.
   */
  pace: number;
  wait_seconds: number;
  body_bytes: number;
  /**
   * Runs that have not ended.
   */
  open_runs_per_visitor: number;
  open_runs: number;
  /**
   * Past this many runs, the ended one that was left alone longest is forgotten.
   */
  kept_runs: number;
  /**
   * Estimated memory of everything that is training at once.
   */
  training_bytes_per_visitor: number;
  training_bytes: number;
  open_comparisons_per_visitor: number;
  kept_comparisons: number;
  sockets_per_run: number;
}
/**
 * Everything that decides a run's numbers, until someone edits it.
 */
export interface Experiment {
  /**
   * Decides the data, the split, the first weights, the batches and the dropout masks.
   */
  seed?: number;
  data?: Data;
  model?: Model;
  training?: Training;
}
/**
 * Where the rows come from. Null means the source's own default (see the catalog's
 * `sources`). A setting that the source does not read comes back as null.
 */
export interface Data {
  /**
   * A generator, or one of scikit-learn's small real data sets.
   */
  source?:
    | "moons"
    | "circles"
    | "xor"
    | "blobs"
    | "spiral"
    | "checkerboard"
    | "sine"
    | "plane"
    | "hills"
    | "linear"
    | "digits"
    | "wine"
    | "breast_cancer"
    | "diabetes";
  /**
   * Rows that the network learns from. For real data, all that are left.
   */
  train_rows?: number | null;
  /**
   * Rows that are scored but never learned from. For real data, 20%.
   */
  validation_rows?: number | null;
  /**
   * Rows that are sealed: neither learned from nor scored. For real data, 10%.
   */
  test_rows?: number | null;
  /**
   * Standard deviation of Gaussian noise: on the points for classes, else on the target.
   */
  noise?: number | null;
  /**
   * The share of rows, in every split, that are given a wrong class.
   */
  label_noise?: number | null;
  /**
   * Classes of `blobs`.
   */
  classes?: number | null;
  /**
   * Clusters in each class of `blobs`.
   */
  clusters?: number | null;
  /**
   * Columns of `linear`.
   */
  features?: number | null;
  /**
   * How many columns of `linear` matter: the first ones. By default, all.
   */
  informative?: number | null;
  /**
   * For points on a plane, the functions of x₁ and x₂ that the network is given.
   */
  inputs?:
    | [
        "x1" | "x2" | "x1_squared" | "x2_squared" | "x1_x2" | "sin_x1" | "sin_x2",
        ...("x1" | "x2" | "x1_squared" | "x2_squared" | "x1_x2" | "sin_x1" | "sin_x2")[]
      ]
    | null;
  /**
   * Give each input, and a regression's target, mean 0 and variance 1 on the training rows.
   */
  standardize?: boolean | null;
}
/**
 * A fully connected network.
 */
export interface Model {
  /**
   * The family of model.
   */
  kind?: "network";
  /**
   * The width of each hidden layer. An empty list is a linear model.
   *
   * @maxItems 100
   */
  hidden?: number[];
  /**
   * What follows each hidden layer. `scaled_sigmoid` is 4σ − 2.
   */
  activation?: "relu" | "leaky_relu" | "tanh" | "sigmoid" | "scaled_sigmoid" | "gelu" | "identity";
  /**
   * How the first weights are drawn. Biases start at 0.
   */
  init?:
    | "xavier_normal"
    | "xavier_uniform"
    | "he_normal"
    | "he_uniform"
    | "torch_default"
    | "normal"
    | "uniform"
    | "constant"
    | "zeros";
  /**
   * Multiplies the drawn weights.
   */
  init_scale?: number;
  /**
   * If given, redraws the first weights and nothing else.
   */
  seed?: number | null;
  /**
   * The probability of dropping a hidden unit, or one probability for each hidden layer.
   */
  dropout?: number | number[];
}
/**
 * How the weights are moved.
 */
export interface Training {
  /**
   * Plain SGD, SGD with momentum 0.9, or Adam with PyTorch's defaults.
   */
  optimizer?: "sgd" | "momentum" | "adam";
  /**
   * `auto` is cross-entropy for classes and squared error for a regression.
   */
  loss?: "auto" | "cross_entropy" | "mse" | "hinge";
  /**
   * The size of a step, before the schedule.
   */
  learning_rate?: number;
  /**
   * Rows in a step. At or above the number of training rows, the full batch.
   */
  batch_size?: number;
  /**
   * The step at which the run finishes.
   */
  steps?: number;
  /**
   * λ of the penalty (λ/2)‖w‖². Biases are not penalised.
   */
  weight_decay?: number;
  /**
   * Multiply weights by 1 − rate × λ, as AdamW does, instead of adding λw to the gradient.
   */
  decoupled_decay?: boolean;
  /**
   * λ of the penalty λ‖w‖₁, applied as a proximal step, so that zeros are exact.
   */
  l1?: number;
  /**
   * Scale the whole gradient down to this norm when it is longer. 0 is off.
   */
  clip_norm?: number;
  /**
   * `cosine` and `linear` lower the rate to 1%, `warmup` raises it from 1%, `step` halves it.
   */
  schedule?: "constant" | "cosine" | "linear" | "step" | "warmup";
  /**
   * How long the schedule takes; for `step`, the steps between halvings.
   */
  schedule_steps?: number;
}
/**
 * Part of an experiment, live fields only, and weights to set by hand.
 */
export interface Changes {
  model?: LiveModel | null;
  training?: LiveTraining | null;
  weights?: WeightEdit[] | null;
}
/**
 * The model settings that can change in mid-run.
 */
export interface LiveModel {
  dropout?: (number | number[]) | null;
}
/**
 * The training settings that can change in mid-run.
 */
export interface LiveTraining {
  learning_rate?: number | null;
  steps?: number | null;
  weight_decay?: number | null;
  decoupled_decay?: boolean | null;
  l1?: number | null;
  clip_norm?: number | null;
}
/**
 * One weight or bias, set by hand. Training goes on from the new value.
 */
export interface WeightEdit {
  /**
   * Counts linear layers from 0.
   */
  layer: number;
  /**
   * The unit of this layer that the weight leads to.
   */
  unit: number;
  /**
   * The unit or input that it comes from. Null is the unit's bias.
   */
  source?: number | null;
  value: number;
}
export interface Comparison {
  id: string;
  state: "running" | "finished" | "failed";
  /**
   * From 0 to 1.
   */
  progress: number;
  seeds: number;
  step: number;
  run: Side;
  against: Side;
  /**
   * Once finished.
   */
  verdict: Verdict | null;
}
/**
 * One of the two recipes, over all seeds.
 */
export interface Side {
  step: number[];
  train_loss: Band;
  val_loss: Band;
  gap: Band;
  /**
   * One for each seed, once finished. Null is a seed that diverged, which loses.
   */
  final_val_loss: (number | null)[];
}
export interface Verdict {
  /**
   * Seeds in which `run` ends with the lower validation loss.
   */
  wins: number;
  losses: number;
  ties: number;
  /**
   * Of the two-sided sign test.
   */
  p_value: number;
  /**
   * `unclear` unless the p-value is below 0.05: of ten seeds, nine must agree.
   */
  outcome: "better" | "worse" | "unclear";
}
export interface ComparisonRequest {
  /**
   * The id of the run with the change.
   */
  run: string;
  /**
   * The id of the run without it. Both must score the same kind of loss.
   */
  against: string;
  /**
   * They count up from each experiment's own.
   */
  seeds?: number;
  /**
   * Where to compare. By default, the last step of `run`.
   */
  step?: number | null;
}
/**
 * For classes in more than two dimensions.
 */
export interface Confusion {
  kind: "confusion";
  /**
   * Validation rows: counts[true class][predicted class].
   */
  counts: number[][];
}
/**
 * For a regression on one column.
 */
export interface Curve {
  kind: "curve";
  x: number[];
  y: (number | null)[];
}
export interface Diagnosis {
  code:
    | "exploding"
    | "symmetric"
    | "dead_units"
    | "vanishing"
    | "saturated"
    | "overfitting"
    | "underfitting";
  /**
   * The linear layer to blame, counted from 0, if there is one.
   */
  layer: number | null;
  /**
   * The numbers behind it. exploding: gradient_rms. symmetric: units. dead_units, saturated:
   * share. vanishing: gradient_rms, last_gradient_rms. overfitting: val_loss, best_val_loss,
   * best_step, gap. underfitting: train_loss, guess_loss.
   */
  measured: {
    [k: string]: number | null;
  };
  fix: Fix | null;
}
/**
 * Something to try.
 */
export interface Fix {
  /**
   * Dotted field to value.
   */
  settings: {
    [k: string]: unknown;
  };
  /**
   * Whether it can be made as an edit. Otherwise start a new run with these settings.
   */
  live: boolean;
}
export interface Distribution {
  magnitude: Histogram;
  signed: SignedHistogram;
  mean: number | null;
  variance: number | null;
}
/**
 * Magnitudes, on logarithmic bins that all layers and runs share: four to a decade.
 */
export interface Histogram {
  /**
   * Ascending, and only those around the values. The outer bins take what lies beyond them.
   */
  edges: number[];
  counts: number[];
  zeros: number;
  non_finite: number;
  /**
   * Root mean square of all the values, zeros included.
   */
  rms: number | null;
}
/**
 * Finite values with their signs, on equal bins from `low` to `high`.
 */
export interface SignedHistogram {
  low: number;
  high: number;
  counts: number[];
}
/**
 * Where the numbers first stopped being finite.
 */
export interface Divergence {
  step: number;
  /**
   * The linear layer, counted from 0.
   */
  layer: number;
  quantity: "activations" | "gradients" | "weights";
}
/**
 * A change made in mid-run.
 */
export interface Edit {
  /**
   * The steps taken before it applies.
   */
  step: number;
  changes: Changes;
  /**
   * It is one change with the edit before it, as when a slider is dragged.
   */
  continues?: boolean;
}
export interface Fork {
  /**
   * By default, the run's current step.
   */
  step?: number | null;
  /**
   * Made as an edit at that step.
   */
  changes?: Changes | null;
}
export interface Frame {
  step: number;
  /**
   * Passes over the training rows so far.
   */
  epoch: number;
  /**
   * Of the next step, after the schedule.
   */
  learning_rate: number;
  /**
   * Like `val_loss`: with dropout off and without the penalties.
   */
  train_loss: number | null;
  val_loss: number | null;
  /**
   * Validation loss minus training loss.
   */
  gap: number | null;
  /**
   * On validation rows. Classes: accuracy, balanced_accuracy, precision, recall, f1, roc_auc.
   * Regression: r2, rmse, mae.
   */
  metrics: {
    [k: string]: number | null;
  };
  /**
   * The likeliest cause first.
   */
  diagnosis: Diagnosis[];
  /**
   * Linear layers, from input to output.
   */
  layers: Layer[];
  picture: (Boundary | Surface | Curve | Confusion | Scatter) | null;
  /**
   * The inputs, then each layer's units.
   */
  network: NetworkLayer[] | null;
  /**
   * One for each of `layers`.
   */
  details: LayerDetails[] | null;
  variance: Variance | null;
  type: "frame";
  state: "queued" | "running" | "paused" | "finished" | "diverged" | "failed";
}
export interface Layer {
  gradients: Histogram;
}
/**
 * For a regression on a plane.
 */
export interface Surface {
  kind: "surface";
  prediction: Grid;
}
/**
 * For a regression in more than two dimensions.
 */
export interface Scatter {
  kind: "scatter";
  /**
   * A prediction for each of the scene's points, in the target's own units.
   */
  train: (number | null)[];
  validation: (number | null)[];
}
export interface NetworkLayer {
  width: number;
  /**
   * All of them, or an evenly spaced sample of a wide layer.
   */
  neurons: Neuron[];
}
/**
 * An input, a hidden unit or an output.
 */
export interface Neuron {
  /**
   * Its index in its layer.
   */
  unit: number;
  /**
   * Its response across `bounds`: for a class output the probability less ½, so that 0 is
   * always neutral. For images, the weights of a first-layer unit as a picture. Otherwise null.
   */
  tile: Grid | null;
  /**
   * Null for an input.
   */
  bias: number | null;
  /**
   * From each neuron listed in the layer before; in a close-up, from all of its units.
   */
  weights: (number | null)[];
  /**
   * Off for every training row.
   */
  dead: boolean;
  /**
   * Dropped for the first row of the next batch. Each row has a mask of its own.
   */
  dropped: boolean;
}
/**
 * A closer look at one linear layer and the units that it feeds.
 */
export interface LayerDetails {
  gradients: Distribution;
  weights: Distribution;
  activations: Distribution;
  /**
   * Units that are off for every training row. Null unless the activation can switch off.
   */
  dead_share: number | null;
  /**
   * Activations in the outer 5% of their range. Null unless the activation is bounded.
   */
  saturated_share: number | null;
  /**
   * ‖the next step's change to the weights‖ / ‖the weights‖.
   */
  update_ratio: number | null;
}
/**
 * How the signal and the gradient grow or fade with depth, beside the theory.
 */
export interface Variance {
  measured: Moments;
  /**
   * Over ten draws of the first weights. Given with the theory, except for large networks.
   */
  ten_seed_mean: Moments | null;
  /**
   * A factor n·γ for each layer, as if the activation were the identity.
   */
  textbook: Moments | null;
  mean_field: Moments | null;
  /**
   * Why there is no prediction. The theory holds for random first weights, at step 0.
   */
  no_theory: ("trained" | "not_random" | "no_hidden_layer") | null;
}
/**
 * Mean squares through the network, with dropout off: one value for the inputs, then one
 * for each hidden layer.
 */
export interface Moments {
  /**
   * Of the activations.
   */
  forward: (number | null)[];
  /**
   * Of their gradient, when a random gradient of variance 1 enters at the last of them.
   */
  backward: (number | null)[];
}
export interface Health {
  version: string;
  device: string;
  workers: number;
}
export interface Pace {
  /**
   * Steps a second. Null is flat out.
   */
  pace: number | null;
}
/**
 * The first rows of a split, in the data's own units.
 */
export interface Points {
  /**
   * The size of the whole split.
   */
  rows: number;
  /**
   * Fewer than `rows` where the losses come from a fixed sample.
   */
  scored_rows: number;
  /**
   * One list for each of the scene's `bounds`.
   */
  x: number[][];
  /**
   * The class index, or the target.
   */
  y: number[];
  /**
   * Positions of the points that were given a wrong label on purpose.
   */
  wrong: number[];
}
export interface Problem {
  /**
   * The dotted name of the setting, parameter or header at fault.
   */
  field: string;
  code: string;
  /**
   * In English; it says what is allowed.
   */
  message: string;
  /**
   * The numbers in the message, such as `limit`, `ge` or `le`.
   */
  facts: {
    [k: string]: string | number;
  };
}
/**
 * All it takes to repeat a run.
 */
export interface Recipe {
  /**
   * The format of this recipe.
   */
  version?: 1;
  experiment?: Experiment;
  /**
   * In order of step.
   *
   * @maxItems 2000
   */
  edits?: Edit[];
}
/**
 * The body of every 4xx, and a stream's answer to a bad message.
 */
export interface Refusal {
  type: "error";
  detail: Problem[];
}
export interface Run {
  /**
   * A replayed recipe's edits are listed from the start, before their steps are reached.
   */
  edits: Edit[];
  /**
   * Where it will finish.
   */
  last_step: number;
  /**
   * Steps a second. Null is flat out.
   */
  pace: number | null;
  divergence: Divergence | null;
  /**
   * Why a run `failed`.
   */
  error: string | null;
  id: string;
  state: "queued" | "running" | "paused" | "finished" | "diverged" | "failed";
  step: number;
  experiment: Experiment;
  /**
   * The run whose step this one keeps level with.
   */
  follows: string | null;
  device: string;
  /**
   * With `device`, what must match for a replay to be exact.
   */
  torch_version: string;
  /**
   * Of `step` whenever the run is paused or has ended; otherwise the latest, if any.
   * A diverged run has that of its last finite recorded step.
   */
  frame: Frame | null;
}
/**
 * What can change about a run, besides its numbers.
 */
export interface RunStatus {
  /**
   * A replayed recipe's edits are listed from the start, before their steps are reached.
   */
  edits: Edit[];
  /**
   * Where it will finish.
   */
  last_step: number;
  /**
   * Steps a second. Null is flat out.
   */
  pace: number | null;
  divergence: Divergence | null;
  /**
   * Why a run `failed`.
   */
  error: string | null;
}
/**
 * What stays the same throughout a run.
 */
export interface Scene {
  task: "classification" | "regression";
  /**
   * Empty for a regression. Of two classes, the second is the positive one.
   */
  class_names: string[];
  input_names: string[];
  /**
   * The range drawn for each column. Empty where there are more than two columns.
   */
  bounds: [number, number][];
  /**
   * Of a regression's points.
   */
  target_range: [number, number] | null;
  loss: "cross_entropy" | "mse" | "hinge";
  /**
   * The training loss of the best constant answer.
   */
  guess_loss: number;
  /**
   * Units in each layer, from the inputs to the outputs.
   */
  widths: number[];
  train: Points;
  validation: Points;
  test_rows: number;
}
/**
 * The first message on a stream.
 */
export interface Snapshot {
  type: "snapshot";
  run: Run;
  history: {
    [k: string]: (number | null)[];
  };
  /**
   * Null only if the run failed before it had any data.
   */
  scene: Scene | null;
}
/**
 * Every later message. A slow reader misses frames, never history. While the run trains,
 * the parts that were asked for come with only some frames: keep the last of each.
 */
export interface StreamFrame {
  step: number;
  /**
   * Passes over the training rows so far.
   */
  epoch: number;
  /**
   * Of the next step, after the schedule.
   */
  learning_rate: number;
  /**
   * Like `val_loss`: with dropout off and without the penalties.
   */
  train_loss: number | null;
  val_loss: number | null;
  /**
   * Validation loss minus training loss.
   */
  gap: number | null;
  /**
   * On validation rows. Classes: accuracy, balanced_accuracy, precision, recall, f1, roc_auc.
   * Regression: r2, rmse, mae.
   */
  metrics: {
    [k: string]: number | null;
  };
  /**
   * The likeliest cause first.
   */
  diagnosis: Diagnosis[];
  /**
   * Linear layers, from input to output.
   */
  layers: Layer[];
  picture: (Boundary | Surface | Curve | Confusion | Scatter) | null;
  /**
   * The inputs, then each layer's units.
   */
  network: NetworkLayer[] | null;
  /**
   * One for each of `layers`.
   */
  details: LayerDetails[] | null;
  variance: Variance | null;
  type: "frame";
  state: "queued" | "running" | "paused" | "finished" | "diverged" | "failed";
  /**
   * The rows recorded since this socket's previous message. Empty if there are none.
   */
  history: {
    [k: string]: (number | null)[];
  };
  /**
   * Given when it differs from what this socket was last told.
   */
  status: RunStatus | null;
}
/**
 * Optional, from the client: what it wants. Answered with a frame.
 */
export interface Watch {
  type: "watch";
  /**
   * @maxItems 20
   */
  parts?: ("picture" | "network" | "details" | "variance")[];
  /**
   * Frames a second while training. At 0, only edits and changes of state bring frames.
   */
  rate?: number;
  /**
   * If true, at most two frames are sent ahead of the client's `ack`s.
   */
  acknowledge?: boolean;
}
