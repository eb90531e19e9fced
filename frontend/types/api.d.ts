// Generated from backend/gradarium/spec by `npm run types`. Do not edit.

export type JsonValue = unknown;

export interface Models {
  Acknowledgement?: Acknowledgement;
  AgainstGuessing?: AgainstGuessing;
  Architecture?: Architecture;
  Assignment?: Assignment;
  Attempt?: Attempt;
  Backprop?: Backprop;
  Band?: Band;
  Batch?: Batch;
  BatchImage?: BatchImage;
  BatchStatistics?: BatchStatistics;
  Boundary?: Boundary;
  Catalog?: Catalog;
  Cell?: Cell;
  CellDetail?: CellDetail;
  Change?: Change;
  ChangeRequest?: ChangeRequest;
  Changes?: Changes;
  Chart?: Chart;
  Check?: Check;
  ClaimVerdict?: ClaimVerdict;
  Column?: Column;
  Commands?: Commands;
  Comparison?: Comparison;
  ComparisonRequest?: ComparisonRequest;
  Condition?: Condition;
  Confusion?: Confusion;
  Contrast?: Contrast;
  Conv?: Conv;
  Curve?: Curve;
  Data?: Data;
  DataNote?: DataNote;
  DataRows?: DataRows;
  Descent?: Descent;
  Diagnosis?: Diagnosis;
  Difference?: Difference;
  Distribution?: Distribution;
  Divergence?: Divergence;
  EarlyStopping?: EarlyStopping;
  Edit?: Edit;
  Evaluation?: Evaluation;
  Exercise?: Exercise;
  ExerciseLink?: ExerciseLink;
  ExerciseStanding?: ExerciseStanding;
  Experiment?: Experiment;
  FeatureMapRequest?: FeatureMapRequest;
  FeatureMaps?: FeatureMaps;
  Fetching?: Fetching;
  FilePreview?: FilePreview;
  Filter?: Filter;
  Finder?: Finder;
  Fitted?: Fitted;
  Fix?: Fix;
  FixAnswer?: FixAnswer;
  FoldPlan?: FoldPlan;
  FoldUse?: FoldUse;
  Fork?: Fork;
  Frame?: Frame;
  Gallery?: Gallery;
  GalleryImage?: GalleryImage;
  Glossary?: Glossary;
  Goal?: Goal;
  GoalResult?: GoalResult;
  Grade?: Grade;
  Gradebook?: Gradebook;
  Grid?: Grid;
  HandInRequest?: HandInRequest;
  Health?: Health;
  Histogram?: Histogram;
  ImageLimits?: ImageLimits;
  ImageNote?: ImageNote;
  ImagesDescription?: ImagesDescription;
  Importance?: Importance;
  Inspection?: Inspection;
  JsonValue?: JsonValue;
  Labelling?: Labelling;
  Landscape?: Landscape;
  LandscapeRequest?: LandscapeRequest;
  Layer?: Layer;
  LayerDetails?: LayerDetails;
  LayerName?: LayerName;
  LayerShape?: LayerShape;
  LayerSummary?: LayerSummary;
  Learning?: Learning;
  Lesson?: Lesson;
  LessonEntry?: LessonEntry;
  Limits?: Limits;
  LiveModel?: LiveModel;
  LiveTraining?: LiveTraining;
  LoopReport?: LoopReport;
  LowestPoint?: LowestPoint;
  Mark?: Mark;
  Measurements?: Measurements;
  Model?: Model;
  ModelColumn?: ModelColumn;
  Moments?: Moments;
  Naming?: Naming;
  NetworkLayer?: NetworkLayer;
  Neuron?: Neuron;
  Node?: Node;
  NodeParameter?: NodeParameter;
  NormDetails?: NormDetails;
  Note?: Note;
  OtherOptimizer?: OtherOptimizer;
  OtherRun?: OtherRun;
  Outcome?: Outcome;
  OwnSettings?: OwnSettings;
  OwnValue?: OwnValue;
  Pace?: Pace;
  PicturePrediction?: PicturePrediction;
  Pixels?: Pixels;
  Points?: Points;
  PredictRequest?: PredictRequest;
  Prediction?: Prediction;
  Predictions?: Predictions;
  PreviewRow?: PreviewRow;
  Problem?: Problem;
  ReadOptions?: ReadOptions;
  Reason?: Reason;
  Recipe?: Recipe;
  Refusal?: Refusal;
  ReportReply?: ReportReply;
  Row?: Row;
  RowNote?: RowNote;
  Run?: Run;
  RunAndTwin?: RunAndTwin;
  RunOutcome?: RunOutcome;
  RunStatus?: RunStatus;
  Sample?: Sample;
  Scatter?: Scatter;
  Scene?: Scene;
  Score?: Score;
  Scoring?: Scoring;
  SeedTrial?: SeedTrial;
  SeedTrialRequest?: SeedTrialRequest;
  SentHistogram?: SentHistogram;
  SentRecipe?: SentRecipe;
  SentSignedHistogram?: SentSignedHistogram;
  Setting?: Setting;
  Shattering?: Shattering;
  ShatteringRequest?: ShatteringRequest;
  Side?: Side;
  SignedHistogram?: SignedHistogram;
  Snapshot?: Snapshot;
  SomeData?: SomeData;
  SomeModel?: SomeModel;
  SomeTraining?: SomeTraining;
  Spread?: Spread;
  Standing?: Standing;
  StoredImages?: StoredImages;
  StoredTable?: StoredTable;
  StreamFrame?: StreamFrame;
  StudentOfExercise?: StudentOfExercise;
  Study?: Study;
  StudyRequest?: StudyRequest;
  StudyVerdict?: StudyVerdict;
  Surface?: Surface;
  Sweep?: Sweep;
  TableDescription?: TableDescription;
  TableLimits?: TableLimits;
  TensorSummary?: TensorSummary;
  Term?: Term;
  TestScore?: TestScore;
  ThresholdCurve?: ThresholdCurve;
  Training?: Training;
  TreeNode?: TreeNode;
  Trial?: Trial;
  Trials?: Trials;
  Variance?: Variance;
  Verdict?: Verdict;
  View?: View;
  ViewRuns?: ViewRuns;
  ViewSettings?: ViewSettings;
  Watch?: Watch;
  WatchStart?: WatchStart;
  WatchStarted?: WatchStarted;
  WatchedDiagnosis?: WatchedDiagnosis;
  WatchedFrame?: WatchedFrame;
  WatchedLayer?: WatchedLayer;
  WatchedRun?: WatchedRun;
  WatchedStatus?: WatchedStatus;
  WeightEdit?: WeightEdit;
  Wording?: Wording;
  gradarium__spec__backprop__Source?: Gradarium_Spec_Backprop__Source;
  gradarium__spec__backprop__Stage?: Gradarium_Spec_Backprop__Stage;
  gradarium__spec__feature_maps__Stage?: Gradarium_Spec_FeatureMaps__Stage;
  gradarium__spec__sources__Source?: Gradarium_Spec_Sources__Source;
}
/**
 * From a client that asked to acknowledge: one for each frame that it has dealt with.
 */
export interface Acknowledgement {
  type: "ack";
}
/**
 * A cell's leading score, beside that of the best answer that ignores the inputs.
 */
export interface AgainstGuessing {
  /**
   * accuracy, balanced_accuracy where a class is rare, or r2.
   */
  score: string;
  mean: number;
  guess: number;
  /**
   * By more than luck explains.
   */
  beaten: boolean;
}
export interface Architecture {
  /**
   * In the order in which their outputs are ready, so a residual sum follows its branch.
   */
  layers: LayerShape[];
  parameters: number;
}
export interface LayerShape {
  /**
   * As in the weights file: `layers.0`, `norms.0`, `pools.0`.
   */
  name: string;
  /**
   * Such as `Convolution`, `BatchNorm`, `Activation`, `Pooling` or `Linear`.
   */
  kind: string;
  input_shape: number[];
  /**
   * For one row: its units, or an image's channels, height and width.
   */
  output_shape: number[];
  /**
   * Of a convolution or a linear layer, in PyTorch's order.
   */
  weight_shape: number[] | null;
  /**
   * As PyTorch counts them: weights and biases, but no running statistics.
   */
  parameters: number;
}
/**
 * An exercise as one student gets it.
 */
export interface Assignment {
  exercise: Exercise;
  /**
   * Made with raw HTML and images off.
   */
  task_html: string;
  /**
   * With all that an exercise locks by default.
   */
  restrictions: {
    [k: string]: "locked" | "hidden";
  };
  /**
   * To start from, with the student's seed. Null until a student who needs one is named.
   */
  recipe: Recipe | null;
}
export interface Exercise {
  /**
   * Markdown, with LaTeX between dollar signs.
   */
  task?: string;
  /**
   * All must be met at the last step.
   *
   * @maxItems 10
   */
  goals?: Goal[];
  /**
   * Each student's seed is the CRC-32 of their id.
   */
  own_seed?: boolean;
  /**
   * Whether the page shows diagnoses, fixes and what each change did.
   */
  hints?: boolean;
}
/**
 * A score that must end below or above a number.
 */
export interface Goal {
  /**
   * All but `train_loss` and `gap` are of the validation rows.
   */
  score:
    | "val_loss"
    | "train_loss"
    | "gap"
    | "accuracy"
    | "balanced_accuracy"
    | "precision"
    | "recall"
    | "f1"
    | "roc_auc"
    | "pr_auc"
    | "r2"
    | "rmse"
    | "mae";
  below?: number | null;
  above?: number | null;
}
/**
 * All it takes to repeat a run.
 */
export interface Recipe {
  /**
   * The format of this recipe.
   */
  version?: 2;
  experiment?: Experiment;
  /**
   * In order of step.
   *
   * @maxItems 2000
   */
  edits?: Edit[];
}
/**
 * Everything that decides a run's numbers, until someone edits it.
 */
export interface Experiment {
  /**
   * One number that decides everything random: the data, the initial weights, the batches and the
   * dropout. The same number always gives the same run.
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
   * What the model learns from: points made for the purpose, a real data set, or your own
   * drawing, table or images.
   */
  source?:
    | "moons"
    | "circles"
    | "xor"
    | "blobs"
    | "spiral"
    | "checkerboard"
    | "gaussians"
    | "sparse"
    | "sine"
    | "polynomial"
    | "plane"
    | "hills"
    | "linear"
    | "time_series"
    | "digits"
    | "placed_digits"
    | "fashion_mnist"
    | "wine"
    | "breast_cancer"
    | "diabetes"
    | "drawn"
    | "table"
    | "images";
  /**
   * Rows that the network learns from. For fixed rows, all that are left.
   */
  train_rows?: number | null;
  /**
   * Rows that are scored but never learned from. For fixed rows, 20%; for a table of under
   * 1,000 rows, 30%.
   */
  validation_rows?: number | null;
  /**
   * Rows that are sealed until you ask for their score. For fixed rows, 10%.
   */
  test_rows?: number | null;
  /**
   * The standard deviation of the random scatter added to the points, or to a regression's
   * target.
   */
  noise?: number | null;
  /**
   * The share of rows, in every split, that are given a wrong class.
   */
  label_noise?: number | null;
  /**
   * Give wrong labels to the training set only, so that validation tells how the model does on
   * the truth.
   */
  clean_validation?: boolean | null;
  /**
   * Classes of `blobs`, up to 8. For a table or images it is filled in.
   */
  classes?: number | null;
  /**
   * Clusters in each class of `blobs`.
   */
  clusters?: number | null;
  /**
   * Columns of `linear` and `sparse`. For a table it is filled in: the inputs once encoded.
   */
  features?: number | null;
  /**
   * How many columns matter: the first ones. By default all of `linear`, and 5 of `sparse`.
   */
  informative?: number | null;
  /**
   * The size of an informative column's weight, with signs that alternate. By default `linear`
   * has positive weights of 1/√informative.
   */
  signal?: number | null;
  /**
   * The centres of the two classes of `gaussians`.
   */
  means?: [[number, number], [number, number]] | null;
  /**
   * Their standard deviations.
   */
  spreads?: [number, number] | null;
  /**
   * The share of class 1, in every split, for two-class generators.
   */
  minority?: number | null;
  /**
   * Features of pure noise. A flexible model finds patterns in them that new data lacks.
   */
  extra_columns?: number | null;
  /**
   * Training examples to replace: by class 0 near (8, 2), or by targets that are 10 too high.
   */
  outliers?: number | null;
  /**
   * Multiplies x₂ (or x, where it is alone), as a change of unit would. Standardising undoes
   * it.
   */
  rescale?: number | null;
  /**
   * Moves validation and test points by this much along every axis, and leaves their targets. It
   * is not overfitting, though it looks like it.
   */
  shift?: number | null;
  /**
   * Puts the pixels of every image in one and the same random order. A fully connected network
   * cannot tell.
   */
  pixel_shuffle?: boolean | null;
  /**
   * Shifts each pixel's z-score instead of its ink, which distorts a standardised image. Older
   * recipes do this, to keep their numbers.
   */
  shift_z_scores?: boolean | null;
  /**
   * For `drawn`: x₁, x₂ and a class from 0 to 7, for each point.
   */
  points?:
    | [
        [number, number, number],
        [number, number, number],
        [number, number, number],
        [number, number, number],
        ...[number, number, number][]
      ]
    | null;
  /**
   * An uploaded table's id.
   */
  table?: string | null;
  /**
   * The id of an uploaded set of images.
   */
  images?: string | null;
  /**
   * Channels, height and width, for a table whose inputs are pixels: channel by channel, and
   * row by row from the top. For uploaded images it is filled in.
   */
  image_shape?: [number, number, number] | null;
  /**
   * The table's column to predict.
   */
  target?: string | null;
  /**
   * The table's columns to learn from. By default, all but identifiers and free text.
   */
  columns?: [string, ...string[]] | null;
  /**
   * Columns to take as categories, such as postcodes, however the table was read.
   */
  as_categories?: string[] | null;
  /**
   * Read the table as the reading option of this name does, however it was uploaded.
   */
  literal?: boolean | null;
  /**
   * For a table. By default, words and up to 10 whole numbers are classes.
   */
  task?: ("classification" | "regression") | null;
  /**
   * Which of a table's two labels is class 1. By default the larger, the yes, or the rarer.
   */
  positive?: string | null;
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
   * Gives the model x, x², … up to this power. With no hidden layer, that is a polynomial fit.
   */
  degree?: number | null;
  /**
   * Give each input, and a regression's target, mean 0 and variance 1 on the training set.
   */
  standardize?: boolean | null;
  /**
   * For a table: hold each input near the range of its usual training values, leave out a row
   * whose target lies far from the others, and predict nothing negative if no training target is.
   */
  bounded?: boolean | null;
  /**
   * For a table: also give the model the hour, weekday and month of a date.
   */
  date_parts?: boolean | null;
  /**
   * How fixed rows are shared out. `ordered` and `date` validate on later rows than they train
   * on. `date` and `group` keep together the rows with one value of `split_column`.
   */
  split?: ("stratified" | "random" | "ordered" | "date" | "group") | null;
  /**
   * The table's date or group column.
   */
  split_column?: string | null;
  /**
   * For a table: a class too rare for both validation and test goes to validation.
   */
  validate_rare?: boolean | null;
  /**
   * Pools the training and validation rows, cuts them into this many folds, and validates on one.
   * A study trains on every fold.
   */
  folds?: number | null;
  /**
   * Which of the folds, from 0, is the validation set.
   */
  fold?: number | null;
  /**
   * Train on just this many of the other folds' rows, as a learning curve does. 0 is all.
   */
  fold_train_rows?: number | null;
  /**
   * Training examples to drop: repeats; those with a missing or absurd value; those whose seven
   * nearest neighbours mostly have another class.
   */
  clean?: ("duplicates" | "invalid" | "suspect_labels")[] | null;
  /**
   * For a table: suspect labels are judged by neighbours among at most this many like rows.
   */
  neighbour_rows?: number | null;
  /**
   * What to do about class imbalance. It acts on the training set, so the validation score stays
   * honest.
   */
  balance?:
    | (
        | "none"
        | "undersample"
        | "core"
        | "easy_ensemble"
        | "duplicate"
        | "jitter"
        | "smote"
        | "class_weight"
        | "threshold"
      )
    | null;
  /**
   * The standard deviation of the noise on each copy.
   */
  balance_jitter?: number | null;
}
/**
 * A network, or a classical model. Each kind ignores the others' settings.
 */
export interface Model {
  /**
   * The classical kinds are scikit-learn's. They are fitted at once, and finish at step 0.
   */
  kind?: "network" | "logistic" | "svm" | "tree";
  /**
   * Convolutions, which come before the hidden layers. Each slides a few small kernels across
   * the image, so what it learns in one place serves in every other.
   *
   * @maxItems 20
   */
  conv?: Conv[];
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
   * Standardises each hidden layer's values before its activation: each unit over the batch, or
   * each example over its units. The signal then keeps its size at any depth.
   */
  norm?: "none" | "batch" | "layer";
  /**
   * Each hidden layer whose output has its input's shape adds its input to its output, so the
   * gradient has a way past it.
   */
  residual?: boolean;
  /**
   * How the initial weights are drawn. Too small and the signal fades layer by layer; too large
   * and it blows up. Biases start at 0.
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
   * Multiplies every initial weight.
   */
  init_scale?: number;
  /**
   * Another number here gives other initial weights, and changes nothing else.
   */
  seed?: number | null;
  /**
   * The probability of dropping a hidden unit, or one probability for each hidden layer.
   */
  dropout?: number | number[];
  /**
   * Trains this many networks, each on data of its own, and averages their answers. 1 is off.
   */
  ensemble?: number;
  /**
   * The share of the training set that each network draws. At 1 they differ only by their random
   * draw.
   */
  ensemble_rows?: number;
  /**
   * Predict class 1 above this probability. By default ½, or what `data.balance` sets.
   */
  threshold?: number | null;
  /**
   * For `logistic` and `svm`: the weight of the data against the penalty.
   */
  c?: number;
  /**
   * For `logistic`.
   */
  penalty?: "l2" | "l1" | "none";
  /**
   * For `svm`.
   */
  kernel?: "linear" | "rbf";
  /**
   * Of the RBF kernel exp(−γ‖x − x′‖²). By default 1 / (inputs × their variance).
   */
  gamma?: number | null;
  /**
   * For `tree`.
   */
  max_depth?: number;
}
/**
 * One convolution, and the pooling that follows its activation.
 */
export interface Conv {
  /**
   * How many kernels it learns. Each makes one feature map.
   */
  channels: number;
  /**
   * The side of a kernel, in pixels.
   */
  kernel?: number;
  /**
   * `same` surrounds the image with zeros, so that it keeps its size. `valid` does not.
   */
  padding?: "same" | "valid";
  /**
   * Over squares of 2 × 2 pixels.
   */
  pool?: "none" | "max" | "average";
}
/**
 * How the weights are moved.
 */
export interface Training {
  /**
   * Plain SGD, SGD with momentum, AdaGrad, RMSProp or Adam, each as PyTorch has it.
   */
  optimizer?: "sgd" | "momentum" | "adagrad" | "rmsprop" | "adam";
  /**
   * The share of the earlier gradients that each step carries on. For Adam it is β₁.
   */
  momentum?: number;
  /**
   * The share of the average of squared gradients that each step keeps: Adam's β₂, by default
   * 0.999, or RMSProp's α, by default 0.99.
   */
  beta2?: number | null;
  /**
   * `auto` is cross-entropy for classes and squared error for a regression.
   */
  loss?: "auto" | "cross_entropy" | "mse" | "hinge";
  /**
   * The size of each step, before any schedule. Too small and learning crawls; too large and it
   * overshoots.
   */
  learning_rate?: number;
  /**
   * The examples looked at in one step. At or above the training set's size, all of them.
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
   * When the whole gradient is longer than this, it is scaled down to this length. 0 is off.
   */
  clip_norm?: number;
  /**
   * `cosine` and `linear` lower the rate to 1%, `warmup` raises it from 1%, `step` halves it.
   */
  schedule?: "constant" | "cosine" | "linear" | "step" | "warmup";
  /**
   * The steps that the schedule takes; for step decay, the steps between halvings.
   */
  schedule_steps?: number;
  /**
   * For this many steps the rate rises in a line from 1%. Any schedule starts after that. 0 is
   * off.
   */
  warmup_steps?: number;
  /**
   * Stops after this many steps with no better loss on held-out training data, and goes back to
   * the best weights. 0 is off.
   */
  patience?: number;
  /**
   * The share of the training set that decides when to stop. The validation set has no say, so
   * its score stays honest.
   */
  holdout?: number;
  /**
   * Augmentation: fresh Gaussian noise of this standard deviation on the inputs of every batch. 0
   * is off.
   */
  jitter?: number;
  /**
   * Augmentation: moves each image of every batch by up to this many pixels, across and down. It
   * helps only if digits really vary in place.
   */
  image_shift?: number;
  /**
   * After each step, all but the k largest weights are set to 0 (an L0 constraint). 0 is off.
   */
  keep_largest?: number;
  /**
   * Uses quicker arithmetic, which rounds the last digit differently. Over thousands of steps
   * that can move a loss by a hundredth, so older recipes do without.
   */
  fast_math?: boolean;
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
  threshold?: number | null;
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
  jitter?: number | null;
  image_shift?: number | null;
  keep_largest?: number | null;
}
/**
 * One weight or bias, set by hand. Training goes on from the new value.
 */
export interface WeightEdit {
  /**
   * Counts the convolutions and then the linear layers, from 0.
   */
  layer: number;
  /**
   * The unit of this layer that the weight leads to. Of a convolution, the channel.
   */
  unit: number;
  /**
   * The unit or input that it comes from. Null is the unit's bias. In a kernel of side k it is
   * (input channel × k + row) × k + column.
   */
  source?: number | null;
  value: number;
}
export interface Attempt {
  solved: boolean;
  goals: ClaimVerdict[];
}
/**
 * Whether `value` stands in this `relation` to `reference`.
 */
export interface ClaimVerdict {
  id: string;
  value: number | null;
  relation: "greater_than" | "less_than" | "at_least" | "at_most" | "equals";
  reference: number | null;
  /**
   * The same two, by which should be the larger. It must pass times × smaller + margin.
   */
  measured: {
    [k: string]: number | null;
  };
  times: number;
  margin: number;
  /**
   * For `equals`: how far apart they may be.
   */
  within: number;
  format: string;
  holds: boolean;
}
/**
 * The example passes through as in scoring: with no dropout, and with a batch norm's running
 * statistics. The update is plain SGD on this example alone, and the run is not changed.
 */
export interface Backprop {
  step: number;
  example: number;
  /**
   * How many training examples there are to choose from.
   */
  examples: number;
  /**
   * The number of its class, or its target as the model sees it.
   */
  target: number;
  activation: "relu" | "leaky_relu" | "tanh" | "sigmoid" | "scaled_sigmoid" | "gelu" | "identity";
  loss: "cross_entropy" | "mse" | "hinge";
  /**
   * Of class 1 where there is one output, and otherwise of each class. Null for a regression.
   */
  probabilities: number[] | null;
  /**
   * From the inputs to the loss.
   */
  stages: Gradarium_Spec_Backprop__Stage[];
  learning_rate: number;
  /**
   * This example's loss with the updated parameters.
   */
  loss_after: number;
}
/**
 * One operation, with a node for each unit.
 */
export interface Gradarium_Spec_Backprop__Stage {
  kind: "input" | "linear" | "batch_norm" | "layer_norm" | "activation" | "skip" | "loss";
  /**
   * 0 is the inputs, and 1 the first hidden layer. The loss has the output layer's number.
   */
  layer: number;
  nodes: Node[];
}
export interface Node {
  value: number;
  /**
   * ∂loss/∂value: over the nodes that use it, the sum of their gradient × `local`.
   */
  gradient: number;
  sources: Gradarium_Spec_Backprop__Source[];
  parameters: NodeParameter[];
}
/**
 * An earlier value that a node is computed from.
 */
export interface Gradarium_Spec_Backprop__Source {
  stage: number;
  unit: number;
  /**
   * The local derivative, ∂node/∂source.
   */
  local: number;
}
export interface NodeParameter {
  kind: "weight" | "bias" | "scale" | "shift";
  /**
   * Of a weight: the unit that it leads from.
   */
  source: number | null;
  value: number;
  /**
   * ∂node/∂parameter.
   */
  local: number;
  /**
   * ∂loss/∂parameter: the node's gradient × `local`.
   */
  gradient: number;
  /**
   * The same slope, measured by moving the parameter a little each way.
   */
  finite_difference: number;
  /**
   * value − rate × gradient. A bias before a batch norm is not trained, and stays.
   */
  updated: number;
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
 * What the next step learns from. Of an ensemble, the first member's.
 */
export interface Batch {
  /**
   * The steps taken before it.
   */
  step: number;
  rows: number;
  is_augmented: boolean;
  /**
   * Its first images.
   */
  images: BatchImage[];
}
export interface BatchImage {
  target: number;
  original: Pixels;
  augmented: Pixels;
}
/**
 * One image, to be drawn.
 */
export interface Pixels {
  /**
   * Channels, height and width.
   *
   * @minItems 3
   * @maxItems 3
   */
  shape: [number, number, number];
  /**
   * Base64 of one byte a value, channel by channel, from the top row down. 0 is black.
   */
  values: string;
}
/**
 * A batch norm's two estimates of its input. Each list has an item for each of `units`.
 */
export interface BatchStatistics {
  /**
   * All of the layer's units or channels, or an evenly spaced 64.
   */
  units: number[];
  /**
   * Of the next batch. Training standardises by the batch's own statistics.
   */
  batch_mean: (number | null)[];
  /**
   * Divided by n − 1, as the running variance averages it.
   */
  batch_variance: (number | null)[];
  /**
   * Scoring standardises by the running statistics. Each step moves them a tenth of the way to
   * its batch's.
   */
  running_mean: (number | null)[];
  running_variance: (number | null)[];
}
/**
 * For classes on a plane.
 */
export interface Boundary {
  kind: "boundary";
  probability: Grid;
  /**
   * With more than two classes: base64 of the predicted one's index, laid out as the grid.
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
    [k: string]: Gradarium_Spec_Sources__Source;
  };
  limits: Limits;
  table_limits: TableLimits;
  image_limits: ImageLimits;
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
  /**
   * The kinds of model that read it.
   */
  kinds: ("network" | "logistic" | "svm" | "tree")[];
  choices: string[] | null;
  minimum: number | null;
  maximum: number | null;
  /**
   * A minimum that is itself not allowed.
   */
  above: number | null;
  /**
   * A maximum that is itself not allowed.
   */
  below: number | null;
  max_items: number | null;
  /**
   * It is read only while this holds. A data setting must also be in its source's `defaults`.
   */
  applies_if: Condition | null;
  /**
   * For the choices that suit only some experiments.
   */
  offered_if: {
    [k: string]: Condition;
  };
  /**
   * The heading or fold that its control is under. Null: it has no control of its own.
   */
  group:
    | (
        | "live"
        | "restart"
        | "data"
        | "harder"
        | "split"
        | "balance"
        | "network"
        | "optimiser"
        | "remedies"
      )
    | null;
  /**
   * Controls in a group are sorted by this, and then as the catalog lists them.
   */
  order: number;
  /**
   * Where its slider stops: the useful part of the range. With none, it gets a box alone.
   */
  stops: number[];
  /**
   * If given, it has a switch between 0 and this value.
   */
  when_on: number | null;
  /**
   * The first that fits the experiment gives a study's values. With none, none is offered.
   */
  sweeps: Sweep[];
  /**
   * The id of the lesson that explains it.
   */
  lesson: string | null;
}
/**
 * A test of one value of an experiment.
 */
export interface Condition {
  /**
   * A setting's dotted name, or a fact about the data: `classes` (how many; 0 for a
   * regression), `has_images` or `is_generated`.
   */
  of: string;
  /**
   * `is_set` is anything but null, false, 0 and an empty list.
   */
  test: "is_set" | "one_of" | "above";
  /**
   * What `one_of` accepts, or the one number that it must be `above`.
   */
  values: unknown[];
  negated: boolean;
  /**
   * If the test fails, the condition still holds when this one does.
   */
  otherwise: Condition | null;
}
/**
 * Values that are worth a study. For a list of numbers, they are those of an item.
 */
export interface Sweep {
  values: unknown[];
  /**
   * If given, the values are shares of this setting's value, to be rounded.
   */
  shares_of: string | null;
  only_if: Condition | null;
}
/**
 * What is known of a data source before any row is made.
 */
export interface Gradarium_Spec_Sources__Source {
  /**
   * Null where a table's target decides.
   */
  task: ("classification" | "regression") | null;
  /**
   * A generator makes each split afresh. The others have fixed rows, which are shared out.
   * A `fetched` source is real data that the server must get once, before it can be used.
   */
  origin: "generator" | "real" | "fetched" | "user";
  /**
   * Null where `data.features` or a table decides.
   */
  columns: number | null;
  /**
   * Null for regression, and where `data.classes` or the user's data decides.
   */
  classes: number | null;
  /**
   * The size of a real data set.
   */
  rows: number | null;
  /**
   * Where its makers set its last rows aside for testing. The test rows are taken from those,
   * and by default there are as many validation rows.
   */
  makers_test_rows: number | null;
  /**
   * Where the columns are the pixels of a square image.
   */
  image_side: number | null;
  /**
   * The data settings that this source reads, with their defaults. It ignores the others.
   * A null default is worked out from the other settings, or means "none".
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
   * Rows in a batch × multiply-adds. A step cannot be interrupted, so it has to be short.
   */
  step_work: number;
  /**
   * Rows in a batch × units in the network, inputs included.
   */
  batch_values: number;
  /**
   * Rows × inputs, once categories are encoded.
   */
  data_values: number;
  /**
   * The same for the rows that resampling or an ensemble copies, with their targets.
   */
  member_values: number;
  /**
   * Once categories are encoded. Images have limits of their own.
   */
  inputs: number;
  svm_rows: number;
  /**
   * Rows² × inputs × machines. With more than two classes, there is a machine for each.
   */
  svm_work: number;
  /**
   * The longest that one run may hold its worker, by estimate.
   */
  turn_seconds: number;
  classes: number;
  /**
   * Models in an ensemble. Its parameters, all together, count against `parameters`.
   */
  ensemble: number;
  /**
   * Cells × seeds × folds.
   */
  study_models: number;
  /**
   * For reading a file, resampling or fitting a classical model.
   */
  chore_seconds: number;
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
   * JSON rows to predict. A file may be as large as a table.
   */
  prediction_bytes: number;
  /**
   * One report of a watched loop.
   */
  report_bytes: number;
  /**
   * Loops that are reporting at once. Scripts have no cookie, so they are one visitor.
   */
  watched_per_visitor: number;
  watched: number;
  /**
   * Runs that are training at once. Paused and ended runs do not count.
   */
  running_per_visitor: number;
  running: number;
  /**
   * Runs, studies and tables. Everyone on a laptop is usually one visitor.
   */
  storage_bytes_per_visitor: number;
  /**
   * For each visitor, messages on sockets included, after a burst of `request_burst`.
   */
  requests_per_second: number;
  request_burst: number;
  /**
   * Estimated memory of everything that is training at once.
   */
  training_bytes_per_visitor: number;
  training_bytes: number;
  /**
   * Studies and comparisons that are running.
   */
  open_studies_per_visitor: number;
  kept_comparisons: number;
  sockets_per_run: number;
  sockets_per_visitor: number;
  sockets: number;
}
/**
 * The largest table that is read.
 */
export interface TableLimits {
  file_bytes: number;
  /**
   * A workbook is a zip archive of XML, which takes about 40 bytes a cell.
   */
  unpacked_bytes: number;
  rows: number;
  columns: number;
  cells: number;
  line_characters: number;
}
/**
 * The largest zip of pictures that is read.
 */
export interface ImageLimits {
  file_bytes: number;
  unpacked_bytes: number;
  /**
   * Not counting folders, or what macOS and Windows add by themselves.
   */
  files: number;
  picture_bytes: number;
  picture_pixels: number;
  /**
   * Of all pictures together. A large JPEG is decoded at an eighth of its width and height.
   */
  decoded_pixels: number;
  smallest_side: number;
  /**
   * Of the images that are kept. Pictures are scaled down to them.
   */
  largest_side: number;
  /**
   * Where the pictures are larger, or differ in size.
   */
  usual_side: number;
  /**
   * Images × channels × height × width. Each is one byte, which all runs share.
   */
  kept_bytes: number;
}
export interface Cell {
  /**
   * Dotted field to value.
   */
  settings: {
    [k: string]: unknown;
  };
  /**
   * train_loss, val_loss, gap, each of a frame's metrics, train_accuracy or train_r2, and
   * zero_weights; for an SVM, support_vectors. Empty until a model has finished.
   */
  scores: {
    [k: string]: Spread;
  };
  finished: number;
  /**
   * Of the finished ones. The means leave them out.
   */
  diverged: number;
  /**
   * Why some of this cell's models could not be trained.
   */
  error: Problem | null;
  /**
   * The rows that a model really learned from: after folds, cleaning and early stopping have
   * taken theirs, and before resampling. The mean, where models differ. Null until one is known.
   */
  train_rows: number | null;
  /**
   * Luck could explain the best cell's lead over this one. False for the best cell itself, and
   * for a cell that is not ranked.
   */
  within_luck: boolean;
  /**
   * Of the paired t-test against the best cell. 1 if there is only one repeat.
   */
  p_value: number | null;
}
export interface Spread {
  /**
   * Of the values that are not null.
   */
  mean: number | null;
  /**
   * Their sample standard deviation.
   */
  std: number | null;
  /**
   * Seed by seed, and within a seed fold by fold. Null is not finished, diverged or failed.
   */
  values: (number | null)[];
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
    [k: string]: string | number | string[];
  };
}
/**
 * A closer look at a cell's first model: that of its first seed and fold.
 */
export interface CellDetail {
  experiment: Experiment;
  /**
   * With `picture`: once that model has finished, in studies of up to 144 cells.
   */
  scene: Scene | null;
  picture: (Boundary | Surface | Curve | Confusion | Scatter) | null;
  /**
   * For two classes: the probability at which the picture's boundary lies.
   */
  threshold: number | null;
  /**
   * Of a linear model with one output: a weight for each of the scene's `input_names`.
   */
  weights: (number | null)[] | null;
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
   * Units in each layer, from the inputs to the outputs. A convolution's are its channels.
   */
  widths: number[];
  /**
   * Of `layers.0`, `layers.1` and so on: [out, in], or [out, in, kernel, kernel].
   */
  weight_shapes: number[][];
  train: Points;
  validation: Points;
  test_rows: number;
  /**
   * Where a run's last step scores more of a split than `scored_rows`: up to so many.
   */
  rows_scored_at_end: number | null;
  /**
   * A network's dead and saturated units are judged on so many of the first training rows.
   */
  inspected_rows: number;
  /**
   * The data's own columns, which a row to predict must have. They also name the `bounds`.
   */
  column_names: string[];
  /**
   * A table's.
   */
  target_name: string | null;
  /**
   * Where there are no `bounds`, points lie on the inputs' first two principal components.
   * This is the share of the variance that each holds.
   */
  projection: [number, number] | null;
  /**
   * Training rows that a remedy set aside or made. `dropped` ones are still in `train`, and a
   * `copied` one is listed once for each copy.
   */
  altered: {
    [k: string]: Points;
  };
  notes: DataNote[];
  /**
   * Models in the ensemble, or 1.
   */
  members: number;
  /**
   * Some class has under half of an equal share of the training rows: accuracy will mislead.
   */
  has_rare_class: boolean;
  /**
   * The positives' share of the training rows, if they are rare and no remedy is on.
   */
  suggested_threshold: number | null;
  fitted: Fitted | null;
  /**
   * The name of the metric by which a model of this data is judged first.
   */
  leading_score: string;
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
   * Fewer than `rows` where the losses come from a fixed sample, in mid-run at least.
   */
  scored_rows: number;
  /**
   * One list for each of the scene's `bounds`, or else the two axes of its projection.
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
/**
 * Something that was left out, changed or noticed while preparing the rows.
 */
export interface DataNote {
  code:
    | "identifiers_left_out"
    | "text_left_out"
    | "constant_left_out"
    | "rows_without_target"
    | "rows_without_split_value"
    | "gaps_filled"
    | "categories_encoded"
    | "rare_categories"
    | "unseen_categories"
    | "dates_as_numbers"
    | "times_as_numbers"
    | "hours_added"
    | "weekdays_added"
    | "months_added"
    | "inputs_bounded"
    | "far_out_input"
    | "far_out_target"
    | "never_negative"
    | "task_guessed_classes"
    | "task_guessed_quantity"
    | "kind_guessed_number"
    | "in_time_order"
    | "standardized"
    | "class_not_validated"
    | "class_not_trained"
    | "duplicates_dropped"
    | "invalid_dropped"
    | "suspects_dropped"
    | "class_spared"
    | "held_out"
    | "rows_dropped"
    | "rows_copied"
    | "rows_invented"
    | "fewer_neighbours"
    | "copied_instead"
    | "classes_weighted"
    | "ensemble"
    | "gives_target_away";
  facts: {
    [k: string]: string | number | string[];
  };
  /**
   * The same in English, for scripts.
   */
  message: string;
}
/**
 * A classical model. An SVM's boundary shows σ(score), so its margins lie where that is
 * σ(−1) = 0.269 and σ(1) = 0.731.
 */
export interface Fitted {
  seconds: number;
  converged: boolean;
  /**
   * An SVM's support vectors.
   */
  support: Points | null;
  /**
   * Of a linear model: for each output, a weight for each input.
   */
  weights: number[][] | null;
  biases: number[] | null;
  /**
   * Its top six levels.
   */
  tree: TreeNode[] | null;
  leaves: number | null;
}
/**
 * The root comes first. A row goes left when its input is at or below `threshold`.
 */
export interface TreeNode {
  depth: number;
  rows: number;
  /**
   * Null for a leaf, and for a node whose children are too deep to be listed.
   */
  input: string | null;
  /**
   * In the column's own units.
   */
  threshold: number | null;
  /**
   * The same as a date or a time, where the column holds those.
   */
  threshold_text: string | null;
  left: number | null;
  right: number | null;
  /**
   * Each class's share of its training rows, or their mean target.
   */
  value: number[];
}
/**
 * For a regression on a plane.
 */
export interface Surface {
  kind: "surface";
  prediction: Grid;
}
/**
 * For a regression on one column.
 */
export interface Curve {
  kind: "curve";
  x: number[];
  y: (number | null)[];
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
/**
 * One thing that was done in mid-run. A drag of a slider is many edits and one change.
 */
export interface Change {
  step: number;
  /**
   * Losses swing for a while after a change, so it is not judged before this step.
   */
  settles_at: number;
  differences: Difference[];
}
/**
 * One way in which a recipe differs from another, over one stretch of steps.
 */
export interface Difference {
  /**
   * A setting's dotted name, or `weights` for those set by hand.
   */
  field: string;
  /**
   * Where the stretch begins. 0 is from the start.
   */
  step: number;
  /**
   * Where it ends. Null is never.
   */
  until: number | null;
  /**
   * The value in the other recipe. For `weights`, how many only that one sets at this step.
   */
  before: {
    [k: string]: unknown;
  };
  /**
   * The value in this recipe.
   */
  after: {
    [k: string]: unknown;
  };
  /**
   * A slider was dragged away and back again, so no one value stands for the stretch.
   */
  put_back: boolean;
}
/**
 * Part of an experiment, live or not, and weights to set by hand.
 */
export interface ChangeRequest {
  seed?: number | null;
  data?: SomeData | null;
  model?: SomeModel | null;
  training?: SomeTraining | null;
  weights?: WeightEdit[] | null;
}
/**
 * Some of the data settings.
 */
export interface SomeData {
  source?:
    | "moons"
    | "circles"
    | "xor"
    | "blobs"
    | "spiral"
    | "checkerboard"
    | "gaussians"
    | "sparse"
    | "sine"
    | "polynomial"
    | "plane"
    | "hills"
    | "linear"
    | "time_series"
    | "digits"
    | "placed_digits"
    | "fashion_mnist"
    | "wine"
    | "breast_cancer"
    | "diabetes"
    | "drawn"
    | "table"
    | "images";
  train_rows?: number | null;
  validation_rows?: number | null;
  test_rows?: number | null;
  noise?: number | null;
  label_noise?: number | null;
  clean_validation?: boolean | null;
  classes?: number | null;
  clusters?: number | null;
  features?: number | null;
  informative?: number | null;
  signal?: number | null;
  means?: [[number, number], [number, number]] | null;
  spreads?: [number, number] | null;
  minority?: number | null;
  extra_columns?: number | null;
  outliers?: number | null;
  rescale?: number | null;
  shift?: number | null;
  pixel_shuffle?: boolean | null;
  shift_z_scores?: boolean | null;
  points?:
    | [
        [number, number, number],
        [number, number, number],
        [number, number, number],
        [number, number, number],
        ...[number, number, number][]
      ]
    | null;
  table?: string | null;
  images?: string | null;
  image_shape?: [number, number, number] | null;
  target?: string | null;
  columns?: [string, ...string[]] | null;
  as_categories?: string[] | null;
  literal?: boolean | null;
  task?: ("classification" | "regression") | null;
  positive?: string | null;
  inputs?:
    | [
        "x1" | "x2" | "x1_squared" | "x2_squared" | "x1_x2" | "sin_x1" | "sin_x2",
        ...("x1" | "x2" | "x1_squared" | "x2_squared" | "x1_x2" | "sin_x1" | "sin_x2")[]
      ]
    | null;
  degree?: number | null;
  standardize?: boolean | null;
  bounded?: boolean | null;
  date_parts?: boolean | null;
  split?: ("stratified" | "random" | "ordered" | "date" | "group") | null;
  split_column?: string | null;
  validate_rare?: boolean | null;
  folds?: number | null;
  fold?: number | null;
  fold_train_rows?: number | null;
  clean?: ("duplicates" | "invalid" | "suspect_labels")[] | null;
  neighbour_rows?: number | null;
  balance?:
    | (
        | "none"
        | "undersample"
        | "core"
        | "easy_ensemble"
        | "duplicate"
        | "jitter"
        | "smote"
        | "class_weight"
        | "threshold"
      )
    | null;
  balance_jitter?: number | null;
}
/**
 * Some of the model settings.
 */
export interface SomeModel {
  kind?: "network" | "logistic" | "svm" | "tree";
  /**
   * @maxItems 20
   */
  conv?: Conv[];
  /**
   * @maxItems 100
   */
  hidden?: number[];
  activation?: "relu" | "leaky_relu" | "tanh" | "sigmoid" | "scaled_sigmoid" | "gelu" | "identity";
  norm?: "none" | "batch" | "layer";
  residual?: boolean;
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
  init_scale?: number;
  seed?: number | null;
  dropout?: number | number[];
  ensemble?: number;
  ensemble_rows?: number;
  threshold?: number | null;
  c?: number;
  penalty?: "l2" | "l1" | "none";
  kernel?: "linear" | "rbf";
  gamma?: number | null;
  max_depth?: number;
}
/**
 * Some of the training settings.
 */
export interface SomeTraining {
  optimizer?: "sgd" | "momentum" | "adagrad" | "rmsprop" | "adam";
  momentum?: number;
  beta2?: number | null;
  loss?: "auto" | "cross_entropy" | "mse" | "hinge";
  learning_rate?: number;
  batch_size?: number;
  steps?: number;
  weight_decay?: number;
  decoupled_decay?: boolean;
  l1?: number;
  clip_norm?: number;
  schedule?: "constant" | "cosine" | "linear" | "step" | "warmup";
  schedule_steps?: number;
  warmup_steps?: number;
  patience?: number;
  holdout?: number;
  jitter?: number;
  image_shift?: number;
  keep_largest?: number;
  fast_math?: boolean;
}
/**
 * A chart of a lesson's measured numbers. Each name is also the key of a label.
 */
export interface Chart {
  kind?: "lines" | "bars";
  /**
   * The name of a list of numbers, or a name for each bar.
   */
  x: string | string[];
  /**
   * The names of lists as long as `x`.
   *
   * @minItems 1
   * @maxItems 8
   */
  y: [string, ...string[]];
  y_title: string;
  log_x?: boolean;
  log_y?: boolean;
  /**
   * Space the values of `x` evenly, as for a sweep from 0 over several powers of ten.
   */
  even_x?: boolean;
}
export interface Check {
  /**
   * Of the experiments: `seed` × the most seeds that one of them uses, so that no two checks
   * share one.
   */
  first_seed: number;
  /**
   * The reader's settings that were measured with. Any others that were sent had no part.
   */
  used: OwnValue[];
  claims: ClaimVerdict[];
  /**
   * By name: a number, or a list of them. Null could not be measured, or is not finite.
   */
  numbers: {
    [k: string]: unknown;
  };
  /**
   * Like `studies`: as they were measured, with this seed and these settings.
   */
  runs: {
    [k: string]: Recipe;
  };
  studies: {
    [k: string]: StudyRequest;
  };
}
/**
 * A setting in which the reader departs from the lesson.
 */
export interface OwnValue {
  field: string;
  value: unknown;
  instead_of: unknown;
}
export interface StudyRequest {
  experiment?: Experiment;
  /**
   * Dotted field to values. With two fields, every pair is tried. With none, one cell.
   */
  vary?: {
    /**
     * @minItems 1
     * @maxItems 100
     */
    [k: string]: [unknown, ...unknown[]];
  };
  /**
   * They count up from the experiment's own.
   */
  seeds?: number;
  /**
   * Of the training and validation rows together. Test rows stay sealed.
   */
  folds?: number | null;
  /**
   * With folds, a varied `data.train_rows` is the rows that each model trains on. If this is
   * true, it is instead the rows that are pooled with the validation rows, and cut into folds.
   */
  pool_train_rows?: boolean;
}
/**
 * One column of a table.
 */
export interface Column {
  /**
   * Never empty, and unique in its table.
   */
  name: string;
  kind: "number" | "category" | "exact" | "date" | "time" | "duration" | "text";
  /**
   * Cells with no value.
   */
  missing: number;
  /**
   * Whether it seems to name the rows rather than describe them.
   */
  identifier: boolean;
  /**
   * Different values, not counting missing ones.
   */
  distinct: number;
  /**
   * If there are just two: both, as the file first writes them. One can be `data.positive`.
   */
  labels: string[];
}
/**
 * All that can be asked of a loop. The loop checks them in its turn.
 */
export interface Commands {
  number?: number;
  paused?: boolean | null;
  settings?: {
    [k: string]: number;
  };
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
   * The id of the run without it. Both must score the same kind of loss, on the same task.
   */
  against: string;
  /**
   * They count up from each experiment's own.
   */
  seeds?: number;
  /**
   * Where to compare. By default, the last step of `run`. Against a classical model, a network
   * always trains to its own last step.
   */
  step?: number | null;
}
export interface Contrast {
  /**
   * The dotted fields in which the two really differ, and `weights` if those set by hand do.
   */
  changed: string[];
  differences: Difference[];
  obstacle: ("other_data" | "other_loss") | null;
}
export interface DataRows {
  x: number[][];
  y: number[];
}
/**
 * Each list has an item for each step, from step 0.
 */
export interface Descent {
  optimizer: "sgd" | "momentum" | "adagrad" | "rmsprop" | "adam";
  learning_rate: number;
  w1: number[];
  w2: number[];
  loss: number[];
  penalty: number[];
  /**
   * On the training rows. Null for a regression.
   */
  accuracy: number[] | null;
  /**
   * The lists end early, because the next weights were not finite.
   */
  diverged: boolean;
  /**
   * The step from which it stays within 1% of `reach` of the lowest point, if there is one.
   */
  arrival: number | null;
}
export interface Diagnosis {
  code:
    | "exploding"
    | "symmetric"
    | "dead_units"
    | "vanishing"
    | "saturated"
    | "overfitting"
    | "underfitting"
    | "not_learning";
  /**
   * Where it is not the usual case. exploding: `sudden`, it diverged from a modest gradient.
   * vanishing: `throughout`, the output's gradient is tiny too. overfitting: `from_the_start`,
   * validation never had a best to rise from. not_learning: `far_off`, the loss is far above a
   * guess's; `threshold`, it ranks rows well and labels them badly; `far_behind`, it beats guessing
   * but is far behind simple models; `no_signal`, simple models cannot beat guessing either.
   */
  variant:
    | (
        | "sudden"
        | "throughout"
        | "from_the_start"
        | "far_off"
        | "threshold"
        | "far_behind"
        | "no_signal"
      )
    | null;
  /**
   * The linear layer to blame, counted from 0, if there is one.
   */
  layer: number | null;
  /**
   * The numbers behind it. exploding: gradient_rms. symmetric: units. dead_units, saturated:
   * share. vanishing: gradient_rms, last_gradient_rms. overfitting: val_loss, gap, and
   * best_val_loss, best_step or else train_loss, guess_loss. underfitting: train_loss, guess_loss.
   * not_learning: those two, score, guess_score, simple_score, and for `threshold` roc_auc.
   */
  measured: {
    [k: string]: number | null;
  };
  fix: Fix | null;
}
/**
 * The likeliest cure, untried. `POST /api/runs/{id}/fix` tries it, and others.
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
export interface EarlyStopping {
  /**
   * Where the held-out training rows had their lowest loss so far.
   */
  best_step: number;
  best_loss: number | null;
  /**
   * The run has ended, and these are the weights of `best_step`.
   */
  restored: boolean;
}
/**
 * Of one set of held-out rows.
 */
export interface Evaluation {
  rows: number;
  /**
   * Rows of each class. Of two classes, the second count is the positives.
   */
  class_rows: number[];
  /**
   * The same names as a frame's `metrics`.
   */
  scores: {
    [k: string]: Score;
  };
  /**
   * counts[true class][predicted class].
   */
  confusion: number[][] | null;
  curve: ThresholdCurve | null;
  /**
   * For each of the first 1,000 rows, which are the scene's points: the class index, or the
   * value in the target's own units.
   */
  predicted: (number | null)[];
}
export interface Score {
  value: number | null;
  /**
   * With `high`, a 95% interval for the luck of which rows were held out. It does not cover
   * the luck of training. Null where there is no simple formula.
   */
  low: number | null;
  high: number | null;
  /**
   * The score of always giving the training rows' commonest class, or their mean.
   */
  guess: number | null;
  /**
   * For a table: the score of untuned logistic or ridge regression on the same rows.
   */
  linear: number | null;
}
/**
 * For two classes: what each threshold would give, from the highest down. Thinned to at
 * most 200 points. ROC is recall against false_positive_rate.
 */
export interface ThresholdCurve {
  threshold: number[];
  recall: (number | null)[];
  precision: (number | null)[];
  false_positive_rate: (number | null)[];
}
/**
 * The JSON in a link that sets an exercise.
 */
export interface ExerciseLink {
  recipe: Recipe;
  /**
   * By a setting's dotted name, or `weights`. Unless they are given as `free`, the data settings,
   * the seed and `weights` are locked, and so is the loss if a goal is one.
   */
  restrictions?: {
    [k: string]: "free" | "locked" | "hidden";
  };
  exercise: Exercise;
  /**
   * Only a hand-in has it.
   */
  student?: string | null;
}
/**
 * How a run stands against an exercise.
 */
export interface ExerciseStanding {
  /**
   * The rules that its recipe breaks.
   */
  broken: Reason[];
  /**
   * Null until it has ended.
   */
  grade: Grade | null;
}
/**
 * Why a hand-in failed, or what a marker should look at.
 */
export interface Reason {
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
    [k: string]: string | number | string[];
  };
  /**
   * For a recipe that was refused: the refusal.
   */
  cause: Problem | null;
}
export interface Grade {
  student: string;
  passed: boolean;
  /**
   * Why it failed. Empty if it passed.
   */
  reasons: Reason[];
  /**
   * They change no mark.
   */
  flags: Reason[];
  /**
   * Empty unless it kept the rules and was trained to its last step.
   */
  goals: GoalResult[];
  scores: {
    [k: string]: number | null;
  };
  /**
   * Of a plain link to the recipe that was handed in.
   */
  code: string | null;
}
export interface GoalResult {
  goal: Goal;
  value: number | null;
  /**
   * With the allowance for rounding between machines.
   */
  met: boolean;
  /**
   * So near the limit that another machine's rounding might have put it on the other side.
   */
  borderline: boolean;
}
/**
 * Which convolution to look into, and with which image.
 */
export interface FeatureMapRequest {
  /**
   * Counts the convolutions, from 0.
   */
  layer?: number;
  split?: "train" | "validation";
  /**
   * The image's place in the split, as in the gallery. Past the last it starts again.
   */
  row?: number;
  /**
   * An image of your own instead, in the run's shape: channel by channel, and row by row from
   * the top. 0 is black. It is scaled and shuffled as the training images were.
   */
  pixels?: number[] | null;
  /**
   * A filter has a square of weights for each channel that it reads. This one's are given.
   */
  input_channel?: number;
  /**
   * The first of the layer's channels to give.
   */
  offset?: number;
  limit?: number;
}
/**
 * As the network is scored, so a batch norm uses its running statistics. Of an ensemble, the
 * first member's.
 */
export interface FeatureMaps {
  step: number;
  /**
   * Null for an image of your own, as is `target`.
   */
  row: number | null;
  /**
   * A class's index, or a regression's target.
   */
  target: number | null;
  /**
   * The whole model's answer, in the same form.
   */
  predicted: number | null;
  pixels: Pixels;
  input: Grid;
  filters: Filter[];
  /**
   * In the order in which they are computed.
   */
  stages: Gradarium_Spec_FeatureMaps__Stage[];
}
export interface Filter {
  /**
   * The one that it makes. It is the `unit` of a weight set by hand.
   */
  channel: number;
  /**
   * [row][column] from the top left, on the input channel that was asked for.
   */
  weights: (number | null)[][];
  bias: number | null;
  tile: Grid;
}
/**
 * The convolution itself, or a norm, activation, residual sum or pooling that follows it.
 */
export interface Gradarium_Spec_FeatureMaps__Stage {
  /**
   * As in the run's architecture.
   */
  name: string;
  /**
   * One for each of the filters.
   */
  maps: Grid[];
}
export interface Fetching {
  state: "absent" | "fetching" | "ready" | "failed";
  /**
   * From 0 to 1.
   */
  progress: number;
  /**
   * Why it failed.
   */
  problem: Problem | null;
  /**
   * False where the server's operator has named another place.
   */
  from_makers: boolean;
  credit: string;
}
/**
 * How a file of new rows is read, and what its first rows are answered.
 */
export interface FilePreview {
  rows: number;
  /**
   * As the file names them.
   */
  columns: string[];
  /**
   * Those of them that the model reads.
   */
  used: string[];
  options: ReadOptions;
  sheets: string[];
  notes: Note[];
  /**
   * The first rows, and the first of those that have notes.
   */
  shown: PreviewRow[];
  rows_with_notes: number;
  /**
   * Why the file would be refused, if it is read in this way.
   */
  problem: Problem | null;
}
/**
 * Corrections to how a file is read. Whatever is null is worked out from the content.
 */
export interface ReadOptions {
  /**
   * `spaces` is any run of spaces or tabs. `aligned` is a tab, or two spaces or more.
   */
  separator?: ("," | ";" | "\t" | "|" | "，" | "spaces" | "aligned") | null;
  /**
   * How a text file's bytes stand for characters.
   */
  encoding?:
    | (
        | "utf-8"
        | "utf-8-sig"
        | "utf-16"
        | "utf-16-le"
        | "utf-16-be"
        | "gb18030"
        | "big5hkscs"
        | "cp932"
        | "cp949"
        | "cp1250"
        | "cp1251"
        | "cp1252"
        | "mac-roman"
      )
    | null;
  /**
   * The reader's. For `zh`, text that is not Unicode is taken for GBK, and the notes in
   * predictions.csv are in Chinese. For an upload, Accept-Language gives the default.
   */
  language?: ("en" | "zh") | null;
  /**
   * The row with the column names, counting from 1 as a spreadsheet or an editor does.
   */
  header?: number | "none" | null;
  /**
   * A workbook's sheet. By default, the first visible one that holds a table.
   */
  sheet?: string | null;
  /**
   * The decimal mark in a column that can be read both ways, such as one of 1,234.
   */
  decimal?: ("." | ",") | null;
  /**
   * Whether 01/02/2024 is in February, in a column that can be read both ways.
   */
  day_first?: boolean | null;
  /**
   * More ways in which this file writes a missing value, such as -999.
   *
   * @maxItems 100
   */
  missing?: string[];
  /**
   * Words that are gaps among numbers, dates and times, and categories elsewhere. Those that
   * the reader finds are added.
   *
   * @maxItems 10000
   */
  placeholders?: string[];
  /**
   * Whether NA is a category, not a gap. By default, if it only stands among codes like EU.
   */
  keep_na?: boolean | null;
  /**
   * Mend nothing: merge no spellings, supply no percent sign, find no placeholders, and guess
   * neither times, durations, a kept NA, nor that a first column counts time.
   */
  literal?: boolean;
  /**
   * Kinds by column name. A cell that does not fit the kind given here is an error.
   */
  kinds?: {
    [k: string]: "number" | "category" | "exact" | "date" | "time" | "duration" | "text";
  };
}
/**
 * Something that was skipped or assumed while reading.
 */
export interface Note {
  code:
    | "encoding_guessed"
    | "other_sheets"
    | "title_skipped"
    | "no_header"
    | "numbers_as_names"
    | "subheader_skipped"
    | "header_repeated"
    | "footer_skipped"
    | "short_rows"
    | "row_names"
    | "columns_renamed"
    | "columns_absent"
    | "decimal_assumed"
    | "day_order_assumed"
    | "two_digit_years"
    | "read_as_missing"
    | "stray_cell"
    | "codes_not_numbers"
    | "serial_dates"
    | "similar_categories"
    | "spellings_merged"
    | "percent_mended"
    | "na_kept";
  facts: {
    [k: string]: string | number | string[];
  };
  /**
   * The same in English, for scripts.
   */
  message: string;
}
export interface PreviewRow {
  /**
   * Where it is in the file, counting from 1.
   */
  row: number;
  /**
   * As they were written, long ones cut short.
   */
  cells: string[];
  prediction: string | number | null;
  notes: RowNote[];
}
/**
 * A reason to doubt one row's prediction.
 */
export interface RowNote {
  code: "unknown_category" | "far_out_value" | "unexpected_gap" | "percent_read" | "empty_row";
  /**
   * The `column` and its `value` as written, unless the whole row is empty.
   */
  facts: {
    [k: string]: string | number | string[];
  };
  /**
   * The same in English, for scripts.
   */
  message: string;
}
/**
 * How to find the terms in a text of one language.
 */
export interface Finder {
  /**
   * A regular expression, for Python and JavaScript alike.
   */
  pattern: string;
  /**
   * The id of the term, by what the pattern matched. A match that is not here is no term.
   */
  terms: {
    [k: string]: string;
  };
}
export interface FixAnswer {
  helped: boolean;
  /**
   * What was to be cured. With none, nothing is tried.
   */
  diagnosis:
    | (
        | "exploding"
        | "symmetric"
        | "dead_units"
        | "vanishing"
        | "saturated"
        | "overfitting"
        | "underfitting"
        | "not_learning"
      )
    | null;
  /**
   * The name of the leading score.
   */
  metric: string;
  /**
   * The run going on as it is, which a cure has to beat.
   */
  unchanged: Trial | null;
  tried: Trial[];
  /**
   * Among those that helped about as much as any, the smallest change.
   */
  best: Trial | null;
  /**
   * What `best` improved.
   */
  judged_by: ("score" | "val_loss") | null;
  /**
   * With the best cure, if one helped.
   */
  run: Run | null;
  twin: Run | null;
}
/**
 * One candidate, trained. Its scores are null if it diverged or could not be trained.
 */
export interface Trial {
  /**
   * Dotted field to value.
   */
  settings: {
    [k: string]: unknown;
  };
  /**
   * It goes on from the run's weights. Otherwise it starts afresh.
   */
  live: boolean;
  /**
   * Where it was scored: its last step, unless that is too dear to reach.
   */
  step: number;
  /**
   * The leading validation score.
   */
  score: number | null;
  val_loss: number | null;
}
export interface Run {
  /**
   * A replayed recipe's edits are listed from the start, before their steps are reached.
   */
  edits: Edit[];
  /**
   * The edits that change something, as the things that were done.
   */
  changes: Change[];
  restart: Experiment;
  name: string | null;
  /**
   * The id of the run that lacks the latest change. It is kept and deleted with this one.
   */
  twin: string | null;
  /**
   * Where it will finish, or where early stopping ended it.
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
  /**
   * The same with a code and facts, if the cause is a known one, such as `gpu_memory`.
   */
  problem: Problem | null;
  id: string;
  /**
   * The name of the kept run that this one was made from, which is as it was.
   */
  copy_of: string | null;
  scoring: Scoring | null;
  /**
   * Seconds since 1970.
   */
  created: number;
  /**
   * A page's working run. Unless it is named, it is cleared up a day after its last change.
   */
  scratch: boolean;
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
 * Digests of what a run is scored on. They say whether two runs' numbers compare.
 */
export interface Scoring {
  targets: string;
  /**
   * Null where the rows are too wide to draw as they are.
   */
  points: string | null;
  loss: string;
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
   * Null where the losses and the metrics are of all the rows. Many images are scored on a small
   * sample in mid-run, and at the end on all of them, or as many as take half a second.
   */
  sample: Sample | null;
  /**
   * On validation rows. Classes: accuracy, balanced_accuracy, precision, recall, f1, roc_auc,
   * and for two classes pr_auc. Regression: r2, rmse, mae.
   */
  metrics: {
    [k: string]: number | null;
  };
  /**
   * For two classes: the probability above which class 1 is predicted.
   */
  threshold: number | null;
  /**
   * Like the layers, it is of an ensemble's first member.
   */
  early_stopping: EarlyStopping | null;
  /**
   * Null in a frame that was stored by format 1.
   */
  learning: Learning | null;
  /**
   * The likeliest cause first. Never empty for a run that ended without having learned.
   */
  diagnosis: Diagnosis[];
  /**
   * Convolutions and linear layers, from input to output. A classical model has none.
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
  /**
   * Of the validation rows.
   */
  evaluation: Evaluation | null;
  /**
   * The columns that matter most, first. Of a wide table, only the likeliest are tried.
   */
  importance: Importance[] | null;
  type: "frame";
  state: "queued" | "running" | "paused" | "finished" | "diverged" | "failed";
}
/**
 * How many of each split's first rows were scored.
 */
export interface Sample {
  train_rows: number;
  validation_rows: number;
}
/**
 * The leading validation score, between a guess's and what the data is known to allow.
 */
export interface Learning {
  /**
   * r2; balanced_accuracy where there is a rare class; or else accuracy.
   */
  metric: string;
  score: number | null;
  /**
   * Of the best answer that ignores the inputs.
   */
  guess: number;
  /**
   * The best of nearest neighbours and a linear fit, on up to 1,000 rows.
   */
  simple: number | null;
  /**
   * By more than the luck of the validation rows explains.
   */
  beats_guessing: boolean;
  /**
   * It beats guessing, and is not far behind `simple`.
   */
  has_learned: boolean;
  /**
   * It fits its training rows and scores well, but on so few validation rows that may be luck.
   */
  too_few_rows: boolean;
}
export interface Layer {
  /**
   * `layers.N`, as in the weights file and the history's columns.
   */
  name: string;
  gradients: Histogram;
}
export interface NetworkLayer {
  width: number;
  /**
   * All of them, or an evenly spaced sample of a wide layer.
   */
  neurons: Neuron[];
  /**
   * Between its weights and its activation.
   */
  norm: ("batch" | "layer") | null;
  /**
   * Whether a residual connection adds the layer's input to its output. Tiles show the sum.
   */
  has_skip: boolean;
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
   * Off for all of the scene's `inspected_rows`. Any other training row may still turn it on.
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
   * Units that are off for all of the scene's `inspected_rows`. Null unless the activation can
   * switch off.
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
  /**
   * Null for a layer that has none.
   */
  norm: NormDetails | null;
}
/**
 * What a layer's norm does to the next batch.
 */
export interface NormDetails {
  before: Distribution;
  after: Distribution;
  /**
   * Null for a layer norm, which keeps none.
   */
  statistics: BatchStatistics | null;
}
/**
 * How the signal and the gradient grow or fade with depth, beside the theory.
 */
export interface Variance {
  measured: Moments;
  /**
   * Over ten draws of the initial weights. Given with the theory, except for large networks.
   */
  ten_seed_mean: Moments | null;
  /**
   * A factor n·γ for each layer, as if the activation were the identity.
   */
  textbook: Moments | null;
  mean_field: Moments | null;
  /**
   * Why there is no prediction. The theory holds for random initial weights, at step 0, in a
   * plain chain of linear layers and activations.
   */
  no_theory:
    ("trained" | "not_random" | "no_hidden_layer" | "norm" | "residual" | "convolution") | null;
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
export interface Importance {
  column: string;
  /**
   * How much the validation loss rises when this column is shuffled among the rows.
   */
  loss_increase: number | null;
}
/**
 * Which rows each fold used, for the first seed.
 */
export interface FoldPlan {
  rows: number;
  /**
   * A string for each fold, with a letter for each row (or for 400 evenly spaced ones), in the
   * order in which the folds were cut: t trained on, v scored, - unused.
   */
  roles: string[];
  train_rows: number[];
  validation_rows: number[];
  test_rows: number;
}
/**
 * One fold's part of a `FoldPlan`.
 */
export interface FoldUse {
  rows: number;
  roles: string;
  train_rows: number;
  validation_rows: number;
  test_rows: number;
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
export interface Gallery {
  step: number;
  /**
   * The images looked through: those that the run's scores and confusion matrix rest on.
   */
  scored_rows: number;
  /**
   * How many of them fit the request.
   */
  matches: number;
  images: GalleryImage[];
}
export interface GalleryImage {
  /**
   * Its place in the split.
   */
  row: number;
  pixels: Pixels;
  /**
   * Its class's index, or a regression's target.
   */
  target: number;
  predicted: number | null;
  /**
   * Of the predicted class. Null where the model gives no probabilities.
   */
  probability: number | null;
  target_probability: number | null;
  /**
   * On purpose, by `data.label_noise`.
   */
  has_wrong_label: boolean;
  /**
   * In the zip that it came from.
   */
  file_name: string | null;
}
export interface Glossary {
  /**
   * In teaching order.
   */
  terms: Term[];
  finders: {
    [k: string]: Finder;
  };
}
export interface Term {
  id: string;
  en: Wording;
  zh: Wording;
  /**
   * The id of the lesson that gives it. Null if none does.
   */
  lesson: string | null;
}
export interface Wording {
  name: string;
  /**
   * Its other names.
   */
  also: string[];
  /**
   * Plain text.
   */
  definition: string;
}
export interface Gradebook {
  /**
   * One for each row of the file, in its order.
   */
  grades: Grade[];
  student_column: string;
  link_column: string;
  columns: string[];
  /**
   * What was skipped or assumed in reading the file.
   */
  notes: Problem[];
  /**
   * The grades, as `gradarium grade` writes them.
   */
  csv: string;
}
export interface HandInRequest {
  /**
   * The exercise's link, or just its code.
   */
  link: string;
  student?: string;
  /**
   * The student's link, or just its code.
   */
  hand_in: string;
}
export interface Health {
  version: string;
  device: string;
  workers: number;
  /**
   * Why each GPU that failed its check is left out.
   */
  unused_gpus: string[];
  needs_key: boolean;
}
/**
 * Something that was skipped or changed in reading a zip.
 */
export interface ImageNote {
  code:
    | "not_pictures"
    | "damaged_pictures"
    | "heic_pictures"
    | "loose_pictures"
    | "splits_pooled"
    | "pictures_scaled";
  facts: {
    [k: string]: string | number | string[];
  };
  /**
   * The same in English, for scripts.
   */
  message: string;
}
export interface ImagesDescription {
  /**
   * How many images there are.
   */
  rows: number;
  /**
   * The folders' names.
   */
  classes: string[];
  class_rows: number[];
  /**
   * Channels, height and width.
   *
   * @minItems 3
   * @maxItems 3
   */
  image_shape: [number, number, number];
  /**
   * The first image of each class.
   */
  examples: Pixels[];
  notes: ImageNote[];
}
/**
 * Every layer, at one step.
 */
export interface Inspection {
  /**
   * @maxItems 512
   */
  layers: LayerSummary[];
  /**
   * After the last step only weights and gradients are left to see. The rest is of this step.
   */
  carried_from?: number | null;
}
/**
 * One module that has parameters of its own. A `LayerDetails`, and more.
 */
export interface LayerSummary {
  status: "training" | "not_in_optimizer" | "frozen" | "unused" | "detached";
  /**
   * Among the layers that ran, counted from 0. Null if it was not seen to run.
   */
  position: number | null;
  gradients: TensorSummary | null;
  weights: TensorSummary | null;
  activations: TensorSummary | null;
  /**
   * The function that its output goes straight into. `activations` are then after it.
   */
  activation: ("relu" | "leaky_relu" | "gelu" | "silu" | "tanh" | "sigmoid") | null;
  units: number | null;
  /**
   * How many values each unit put out, over the batch and any positions.
   */
  rows: number | null;
  dead_share: number | null;
  saturated_share: number | null;
  symmetric: boolean;
  update_ratio: number | null;
}
/**
 * A `Distribution`. If its histogram counts fewer values than `size`, it is of a sample.
 */
export interface TensorSummary {
  magnitude: SentHistogram;
  signed: SentSignedHistogram;
  mean: number | null;
  variance: number | null;
  size: number;
}
/**
 * A `Histogram`.
 */
export interface SentHistogram {
  /**
   * @minItems 2
   * @maxItems 100
   */
  edges: [number, number, ...number[]];
  /**
   * @maxItems 99
   */
  counts: number[];
  zeros: number;
  non_finite: number;
  rms: number | null;
}
/**
 * A `SignedHistogram`.
 */
export interface SentSignedHistogram {
  low: number;
  high: number;
  /**
   * @minItems 41
   * @maxItems 41
   */
  counts: [
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number
  ];
}
export interface Labelling {
  /**
   * 0 or 1 for each point.
   */
  labels: number[];
  fitted: boolean;
  /**
   * w₁, w₂ and b of the fitting line with the widest margin. Class 1 has w·x + b > 0.
   */
  line: [number, number, number] | null;
  /**
   * Of a network's best try, fitted or not, from −1.15 to 1.15 on both axes.
   */
  picture: Boundary | null;
}
export interface Landscape {
  /**
   * The values of w₁, and of w₂, on the grid. The middle one is exactly 0.
   */
  weights: number[];
  /**
   * [w₂][w₁]: the mean loss on the rows that are trained on.
   */
  loss: number[][];
  /**
   * [w₂][w₁]: (weight_decay/2)‖w‖² + l1 ‖w‖₁ + l0 ‖w‖₀.
   */
  penalty: number[][];
  path: Descent;
  /**
   * One for each of the request's `others`.
   */
  other_paths: Descent[];
  lowest: LowestPoint;
  lowest_loss: LowestPoint;
}
/**
 * Found by a search that is independent of the descent.
 */
export interface LowestPoint {
  w1: number;
  w2: number;
  loss: number;
  penalty: number;
  /**
   * Within `reach` this is the lowest, but the ground still falls beyond it.
   */
  on_edge: boolean;
}
export interface LandscapeRequest {
  experiment?: Experiment;
  /**
   * The initial weights.
   *
   * @minItems 2
   * @maxItems 2
   */
  start?: [number, number];
  /**
   * Each weight is drawn from −reach to reach.
   */
  reach?: number;
  /**
   * λ of the penalty λ‖w‖₀, which counts the weights that are not 0. It has no slope, so descent
   * ignores it. `training.keep_largest` is the way to train for it.
   */
  l0?: number;
  /**
   * More optimisers, each of which descends from the same start on the same batches.
   *
   * @maxItems 4
   */
  others?: OtherOptimizer[];
}
/**
 * Whatever is left out is as in the experiment's `training`.
 */
export interface OtherOptimizer {
  optimizer: "sgd" | "momentum" | "adagrad" | "rmsprop" | "adam";
  learning_rate?: number | null;
  momentum?: number | null;
  beta2?: number | null;
}
export interface LayerName {
  /**
   * As `named_modules()` gives it. The model itself is "".
   */
  name: string;
  /**
   * Its class, such as Linear.
   */
  kind: string;
  role: "dense" | "embedding" | "other";
}
export interface Lesson {
  id: string;
  summary: string;
  group: "data" | "regularisation" | "stability" | "imbalance" | "losses" | "deeper" | "other";
  /**
   * An estimate of the time that it takes, without its optional parts.
   */
  minutes: number;
  /**
   * Of the text. A teacher's lesson may have only one.
   */
  language: "en" | "zh";
  /**
   * It changes when the lesson's files do.
   */
  revision: string;
  is_built_in: boolean;
  /**
   * The ids of the earlier lessons that it builds on.
   */
  needs: string[];
  /**
   * Those that it has, in order.
   */
  steps: (
    | "question"
    | "explanation"
    | "derivation"
    | "myths"
    | "code"
    | "challenge"
    | "recap"
    | "interview"
  )[];
  /**
   * The sections that a reader may skip.
   */
  optional: string[];
  /**
   * The sections, with formulas as MathML. `<span data-number>` awaits a measured number.
   */
  html: {
    [k: string]: string;
  };
  /**
   * Plain text, for views and charts.
   */
  labels: {
    [k: string]: string;
  };
  prediction: Prediction | null;
  /**
   * For each thing that is often said, the claims that answer it.
   */
  myths: {
    [k: string]: string[];
  };
  views: {
    [k: string]: View;
  };
  /**
   * Where the reader sets up an attempt. Null if the challenge asks for a number.
   */
  challenge_view: string | null;
  runs: {
    [k: string]: Recipe;
  };
  studies: {
    [k: string]: StudyRequest;
  };
  playground: Recipe;
  title: string;
}
export interface Prediction {
  /**
   * @minItems 2
   * @maxItems 5
   */
  options: [string, string, ...string[]];
  answer: string;
  /**
   * The answer is right only if these hold.
   *
   * @minItems 1
   */
  claims: [string, ...string[]];
}
/**
 * Something to show beside the text: one of `run`, `study`, `chart` and `widget`.
 */
export interface View {
  /**
   * An experiment, trained live.
   */
  run: string | null;
  /**
   * Another run, drawn dotted. By default, the run without its last edit.
   */
  against: string | null;
  /**
   * Dotted settings that the reader may change.
   *
   * @maxItems 6
   */
  controls: string[];
  /**
   * The controls with which the reader may check the claims again. By default, each one that
   * changes a measured experiment. The others change only the run on show.
   */
  checks: string[] | null;
  /**
   * @minItems 1
   * @maxItems 4
   */
  panels: [
    (
      | "picture"
      | "loss"
      | "network"
      | "layers"
      | "filters"
      | "scores"
      | "model"
      | "columns"
      | "preparation"
      | "backprop"
    ),
    ...(
      | "picture"
      | "loss"
      | "network"
      | "layers"
      | "filters"
      | "scores"
      | "model"
      | "columns"
      | "preparation"
      | "backprop"
    )[]
  ];
  layer_tab: "gradients" | "activations" | "weights" | "norms" | "vitals" | "over_time" | "theory";
  /**
   * Show the playground's comparison and diagnosis above the panels.
   */
  notices: boolean;
  study: string | null;
  chart: Chart | null;
  widget: string | null;
  /**
   * For the widget, or for the study: `score` and `show`.
   */
  options: {
    [k: string]: unknown;
  };
  /**
   * The steps of the lesson that bring it to the front.
   */
  opens_with: (
    | "question"
    | "explanation"
    | "derivation"
    | "myths"
    | "code"
    | "challenge"
    | "recap"
    | "interview"
  )[];
}
export interface LessonEntry {
  id: string;
  summary: string;
  group: "data" | "regularisation" | "stability" | "imbalance" | "losses" | "deeper" | "other";
  /**
   * An estimate of the time that it takes, without its optional parts.
   */
  minutes: number;
  title: string;
}
export interface LoopReport {
  token: string;
  /**
   * In order. Those of a step that the server already has are passed over.
   *
   * @maxItems 500
   */
  rows?: Row[];
  /**
   * @maxItems 500
   */
  marks?: Mark[];
  /**
   * Those that the loop has, as they stand.
   */
  settings?: {
    [k: string]: number;
  };
  state?: "running" | "paused" | "finished" | "failed";
  /**
   * The class of the exception that ended the loop.
   */
  error?: string | null;
  /**
   * The number of the latest `Commands` that it has carried out.
   */
  obeyed?: number;
}
/**
 * The loop at one step. Step n is the nth call of `run.step`.
 */
export interface Row {
  step: number;
  batch_loss: number | null;
  /**
   * The mean of the batch losses of the last `averaged` steps.
   */
  train_loss: number | null;
  averaged: number;
  /**
   * The highest finite batch loss so far. It may have come between two rows.
   */
  peak_loss?: number | null;
  learning_rate: number | null;
  logged?: {
    [k: string]: number | null;
  };
  inspection?: Inspection | null;
  /**
   * Then it is kept, so that a curve changes at the very step at which its setting did.
   */
  beside_a_mark?: boolean;
}
/**
 * Something that the loop did because it was asked to.
 */
export interface Mark {
  /**
   * It counts from 0, so that one that is sent twice is kept once.
   */
  number: number;
  /**
   * The steps taken before it.
   */
  step: number;
  field: "training.learning_rate" | "training.weight_decay" | "model.dropout" | "pause";
  before?: number | null;
  after?: number | null;
}
/**
 * A frame as the worker makes it, before the server adds the run's state.
 */
export interface Measurements {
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
   * Null where the losses and the metrics are of all the rows. Many images are scored on a small
   * sample in mid-run, and at the end on all of them, or as many as take half a second.
   */
  sample: Sample | null;
  /**
   * On validation rows. Classes: accuracy, balanced_accuracy, precision, recall, f1, roc_auc,
   * and for two classes pr_auc. Regression: r2, rmse, mae.
   */
  metrics: {
    [k: string]: number | null;
  };
  /**
   * For two classes: the probability above which class 1 is predicted.
   */
  threshold: number | null;
  /**
   * Like the layers, it is of an ensemble's first member.
   */
  early_stopping: EarlyStopping | null;
  /**
   * Null in a frame that was stored by format 1.
   */
  learning: Learning | null;
  /**
   * The likeliest cause first. Never empty for a run that ended without having learned.
   */
  diagnosis: Diagnosis[];
  /**
   * Convolutions and linear layers, from input to output. A classical model has none.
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
  /**
   * Of the validation rows.
   */
  evaluation: Evaluation | null;
  /**
   * The columns that matter most, first. Of a wide table, only the likeliest are tried.
   */
  importance: Importance[] | null;
}
/**
 * A column that a row to predict must have.
 */
export interface ModelColumn {
  name: string;
  kind: "number" | "category" | "exact" | "date" | "time" | "duration" | "text";
  /**
   * Those that the model learned.
   */
  categories: string[];
  /**
   * One of them, or the training rows' median.
   */
  example: string;
}
export interface Naming {
  name: string;
}
/**
 * A run that the server need not hold.
 */
export interface OtherRun {
  recipe: Recipe;
  scoring?: Scoring | null;
}
/**
 * How one model of a study ended. Scores are null if it diverged.
 */
export interface Outcome {
  scores: {
    [k: string]: number | null;
  };
  error: Problem | null;
  train_rows: number | null;
  fold: FoldUse | null;
  detail: CellDetail | null;
}
/**
 * What a reader changed in a view, or the number that they answer a challenge with.
 */
export interface OwnSettings {
  view?: string | null;
  /**
   * Dotted field to value, for the view's controls. Each goes where lesson.toml gives the view's
   * run that setting, and so to the experiments that get it from the same place.
   */
  settings?: {
    [k: string]: JsonValue;
  };
  answer?: number | null;
}
export interface Pace {
  /**
   * Steps a second. Null is flat out.
   */
  pace: number | null;
}
export interface PicturePrediction {
  prediction: string | number | null;
  probabilities: {
    [k: string]: number | null;
  } | null;
  pixels: Pixels;
  /**
   * Whether black and white were swapped.
   */
  inverted: boolean;
}
export interface PredictRequest {
  /**
   * Keyed by the data's own column names. Other keys are ignored, and null is a gap.
   *
   * @minItems 1
   * @maxItems 200000
   */
  rows: [
    {
      [k: string]: string | number | boolean | null;
    },
    ...{
      [k: string]: string | number | boolean | null;
    }[]
  ];
}
export interface Predictions {
  /**
   * A label as the table wrote it, or a number in the target's own units. Null for an empty
   * row.
   */
  predictions: (string | number | null)[];
  /**
   * For classes: each row's probability for each label.
   */
  probabilities:
    | {
        [k: string]: number | null;
      }[]
    | null;
  /**
   * The table's identifier columns, where the rows have them.
   */
  identifiers: {
    [k: string]: (string | null)[];
  };
  /**
   * For each row. Empty when nothing was doubtful.
   */
  notes: RowNote[][];
}
/**
 * The body of every 4xx, and a stream's answer to a bad message.
 */
export interface Refusal {
  type: "error";
  detail: Problem[];
}
export interface ReportReply {
  /**
   * Null unless the run was started with `steer`.
   */
  commands: Commands | null;
  diagnosis: WatchedDiagnosis[];
}
export interface WatchedDiagnosis {
  code:
    | "exploding"
    | "detached"
    | "symmetric"
    | "dead_units"
    | "saturated"
    | "vanishing"
    | "overfitting"
    | "not_learning";
  /**
   * exploding: `overflow`, the loss is not finite; `rate`, large steps drove the loss up.
   * detached: `everywhere`, no layer has a gradient. symmetric: `zeros`, every weight began at 0.
   * vanishing: `throughout`, by the largest gradients so far. overfitting: `from_the_start`.
   */
  variant: ("overflow" | "rate" | "everywhere" | "zeros" | "throughout" | "from_the_start") | null;
  /**
   * Its place among the frame's layers.
   */
  layer: number | null;
  layer_name: string | null;
  measured: {
    [k: string]: number | null;
  };
  /**
   * PyTorch code for the likeliest cure. It has not been tried on this model.
   */
  advice: string;
  fix: null;
}
export interface RunAndTwin {
  run: Run;
  /**
   * Null if there is nothing to compare with, as when the old run had failed.
   */
  twin: Run | null;
}
/**
 * What sets a run apart from another, and what that did.
 */
export interface RunOutcome {
  /**
   * The dotted fields in which the two really differ, and `weights` if those set by hand do.
   */
  changed: string[];
  differences: Difference[];
  obstacle: ("other_data" | "other_loss") | null;
  verdict:
    | "same"
    | "ahead"
    | "waiting"
    | "diverged"
    | "other_data"
    | "early"
    | "leak_removed"
    | "leak_added"
    | "no_better_than_guessing"
    | "twin_diverged"
    | "luck"
    | "trade_off"
    | "mixed"
    | "better"
    | "worse"
    | "smaller_gap"
    | "larger_gap"
    | "level";
  run: Standing;
  against: Standing;
  leading_score: string;
  /**
   * The leading score of the best answer that ignores the inputs.
   */
  guess_score: number;
  /**
   * How many edits the run's recipe had. With more, this outcome is out of date.
   */
  edits: number;
  /**
   * The step at which a comparison over seeds would test this verdict. Null if it would not,
   * because it goes by the loss alone.
   */
  seeds_step: number | null;
}
/**
 * One side's numbers. Scores are on the validation rows.
 */
export interface Standing {
  id: string;
  step: number;
  train_loss: number | null;
  val_loss: number | null;
  gap: number | null;
  /**
   * The leading score. Where a class is rare or the threshold differs, precision and recall.
   */
  scores: {
    [k: string]: number | null;
  };
  beats_guessing: boolean;
  diverged_at: number | null;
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
   * The edits that change something, as the things that were done.
   */
  changes: Change[];
  restart: Experiment;
  name: string | null;
  /**
   * The id of the run that lacks the latest change. It is kept and deleted with this one.
   */
  twin: string | null;
  /**
   * Where it will finish, or where early stopping ended it.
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
  /**
   * The same with a code and facts, if the cause is a known one, such as `gpu_memory`.
   */
  problem: Problem | null;
}
/**
 * How a teacher's solution does, and how doing nothing does, for the same students.
 */
export interface SeedTrial {
  solution: Grade[];
  start: Grade[];
}
export interface SeedTrialRequest {
  /**
   * The exercise's link, or just its code.
   */
  link: string;
  solution: Recipe;
  /**
   * How many made-up students try it. Without `own_seed`, one is enough.
   */
  seeds?: number;
}
/**
 * A recipe of any version. An older one keeps its numbers.
 */
export interface SentRecipe {
  /**
   * The format of this recipe. Give 2 for today's defaults.
   */
  version?: 1 | 2;
  experiment?: Experiment;
  /**
   * In order of step.
   *
   * @maxItems 2000
   */
  edits?: Edit[];
}
export interface Shattering {
  fitted: number;
  total: number;
  /**
   * True for a line. Training can miss a fit that exists, so a network's is a lower bound.
   */
  exact: boolean;
  /**
   * In the order of binary counting, with the first point as the highest digit.
   */
  labellings: Labelling[];
}
export interface ShatteringRequest {
  /**
   * x₁ and x₂ of each. They are read as the decimals that were written, so points that are in
   * line on paper are in line here.
   *
   * @minItems 1
   * @maxItems 8
   */
  points: [[number, number], ...[number, number][]];
  /**
   * Widths of a network's hidden layers. With none it is a line, and nothing is trained.
   *
   * @maxItems 2
   */
  hidden?: [] | [number] | [number, number];
  activation?: "relu" | "leaky_relu" | "tanh" | "sigmoid" | "scaled_sigmoid" | "gelu" | "identity";
  /**
   * Networks trained on each labelling, each from other initial weights.
   */
  tries?: number;
  steps?: number;
  seed?: number;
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
 * An uploaded set. It never changes.
 */
export interface StoredImages {
  /**
   * How many images there are.
   */
  rows: number;
  /**
   * The folders' names.
   */
  classes: string[];
  class_rows: number[];
  /**
   * Channels, height and width.
   *
   * @minItems 3
   * @maxItems 3
   */
  image_shape: [number, number, number];
  /**
   * The first image of each class.
   */
  examples: Pixels[];
  notes: ImageNote[];
  id: string;
  /**
   * Of the zip.
   */
  name: string;
  /**
   * Seconds since 1970.
   */
  created: number;
}
/**
 * A table never changes. Reading its file another way makes a new one.
 */
export interface StoredTable {
  /**
   * Not counting the header, empty rows, or any that `notes` reports as skipped.
   */
  rows: number;
  columns: Column[];
  options: ReadOptions;
  /**
   * A workbook's sheets. Empty for a text file.
   */
  sheets: string[];
  /**
   * The first rows as they were written, long cells cut short. A missing cell is empty.
   */
  preview: string[][];
  notes: Note[];
  id: string;
  /**
   * Of the file.
   */
  name: string;
  /**
   * Seconds since 1970.
   */
  created: number;
  corrections: ReadOptions;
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
   * Null where the losses and the metrics are of all the rows. Many images are scored on a small
   * sample in mid-run, and at the end on all of them, or as many as take half a second.
   */
  sample: Sample | null;
  /**
   * Null only for a client that asked for `brief` frames, and then so is `diagnosis`.
   */
  metrics: {
    [k: string]: number | null;
  } | null;
  /**
   * For two classes: the probability above which class 1 is predicted.
   */
  threshold: number | null;
  /**
   * Like the layers, it is of an ensemble's first member.
   */
  early_stopping: EarlyStopping | null;
  /**
   * Null in a frame that was stored by format 1.
   */
  learning: Learning | null;
  diagnosis: Diagnosis[] | null;
  /**
   * Convolutions and linear layers, from input to output. A classical model has none.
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
  /**
   * Of the validation rows.
   */
  evaluation: Evaluation | null;
  /**
   * The columns that matter most, first. Of a wide table, only the likeliest are tried.
   */
  importance: Importance[] | null;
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
  /**
   * The server is past its capacity, and this run is getting less than its pace.
   */
  slowed: boolean;
}
export interface StudentOfExercise {
  /**
   * The exercise's link, or just its code.
   */
  link: string;
  student?: string;
}
export interface Study {
  id: string;
  name: string | null;
  /**
   * Seconds since 1970.
   */
  created: number;
  /**
   * `failed` only if no model could be trained.
   */
  state: "running" | "finished" | "cancelled" | "failed";
  /**
   * From 0 to 1.
   */
  progress: number;
  /**
   * Since it started, or how long it took.
   */
  seconds: number;
  request: StudyRequest;
  models: number;
  /**
   * The last field of `vary` changes fastest.
   */
  cells: Cell[];
  /**
   * What `best`, `verdict` and each cell's `within_luck` go by. `?score=` chooses it.
   */
  score: string;
  /**
   * Null for a score that only describes a model.
   */
  better: ("higher" | "lower") | null;
  /**
   * The loss is another function, or in other units, from one cell to the next.
   */
  mixes_losses: boolean;
  /**
   * The number, from 0, of the cell with the best mean. Null where the verdict names none.
   */
  best: number | null;
  /**
   * Null while it is running.
   */
  verdict: StudyVerdict | null;
}
export interface StudyVerdict {
  /**
   * The first four name a best cell. The others say why there is none: there is one cell; cells
   * had different tasks; their losses measure different things; the score only describes a model;
   * or fewer than two cells have the score for every model.
   */
  code:
    | "clear"
    | "close"
    | "tie"
    | "one_repeat"
    | "single"
    | "other_rows"
    | "mixed_losses"
    | "descriptive"
    | "incomplete";
  /**
   * A cell's number.
   */
  runner_up: number | null;
  /**
   * Repeats in which the best cell beat the runner-up.
   */
  wins: number | null;
  /**
   * For `other_rows`: the varied fields that change the task.
   */
  fields: string[];
  /**
   * Of the best cell, or of the only one.
   */
  guessing: AgainstGuessing | null;
}
/**
 * What a file holds, and how it was read.
 */
export interface TableDescription {
  /**
   * Not counting the header, empty rows, or any that `notes` reports as skipped.
   */
  rows: number;
  columns: Column[];
  options: ReadOptions;
  /**
   * A workbook's sheets. Empty for a text file.
   */
  sheets: string[];
  /**
   * The first rows as they were written, long cells cut short. A missing cell is empty.
   */
  preview: string[][];
  notes: Note[];
}
/**
 * The sealed rows, scored.
 */
export interface TestScore {
  step: number;
  loss: number | null;
  evaluation: Evaluation;
  /**
   * By this visitor, on this data, this time included. Each look that steers a choice makes
   * the score a little more flattering.
   */
  times_unsealed: number;
}
export interface Trials {
  helped: boolean;
  /**
   * What was to be cured. With none, nothing is tried.
   */
  diagnosis:
    | (
        | "exploding"
        | "symmetric"
        | "dead_units"
        | "vanishing"
        | "saturated"
        | "overfitting"
        | "underfitting"
        | "not_learning"
      )
    | null;
  /**
   * The name of the leading score.
   */
  metric: string;
  /**
   * The run going on as it is, which a cure has to beat.
   */
  unchanged: Trial | null;
  tried: Trial[];
  /**
   * Among those that helped about as much as any, the smallest change.
   */
  best: Trial | null;
  /**
   * What `best` improved.
   */
  judged_by: ("score" | "val_loss") | null;
}
/**
 * What a view shows. In a challenge, `recipe` is the very run that is judged.
 */
export interface ViewRuns {
  recipe: Recipe;
  /**
   * The view's `against`. If it has none and makes no edit: the run before the reader's changes,
   * except in a challenge.
   */
  against: Recipe | null;
  changed: OwnValue[];
}
export interface ViewSettings {
  /**
   * Dotted field to value. A challenge's view takes only its controls.
   */
  settings?: {
    [k: string]: JsonValue;
  };
}
/**
 * Optional, from the client: what it wants. Answered with a frame.
 */
export interface Watch {
  type: "watch";
  /**
   * @maxItems 20
   */
  parts?: ("picture" | "network" | "details" | "variance" | "evaluation" | "importance")[];
  /**
   * Frames a second while training. At 0, only edits and changes of state bring frames.
   */
  rate?: number;
  /**
   * If true, at most two frames are sent ahead of the client's `ack`s.
   */
  acknowledge?: boolean;
  /**
   * If true, `metrics`, `learning` and `diagnosis` come like a part: with only some of a
   * training run's frames. The others cost half as much.
   */
  brief?: boolean;
}
export interface WatchStart {
  name: string;
  /**
   * The model's class.
   */
  model: string;
  parameters: number;
  /**
   * @maxItems 512
   */
  layers: LayerName[];
  layers_left_out?: number;
  steer?: boolean;
  /**
   * It was not sent to a named server, but to the one that has this user's data directory.
   */
  local?: boolean;
  device: string;
  torch_version: string;
}
export interface WatchStarted {
  id: string;
  /**
   * Reports need it, so that those who are shown the run cannot add to it.
   */
  token: string;
}
export interface WatchedFrame {
  type: "frame";
  state: "queued" | "running" | "paused" | "finished" | "diverged" | "failed";
  step: number;
  learning_rate: number | null;
  batch_loss: number | null;
  /**
   * The mean of the last `averaged` batch losses, unless the loop logged its own.
   */
  train_loss: number | null;
  averaged: number;
  /**
   * The latest that was logged.
   */
  val_loss: number | null;
  /**
   * At the step at which `val_loss` was logged.
   */
  gap: number | null;
  /**
   * The latest of everything else that was logged.
   */
  metrics: {
    [k: string]: number | null;
  };
  diagnosis: WatchedDiagnosis[];
  /**
   * The step of `layers` and `details`.
   */
  inspected_step: number | null;
  /**
   * That of their activations, shares and update ratios. It is earlier only at the very end.
   */
  activations_step: number | null;
  layers: WatchedLayer[];
  details: LayerSummary[];
}
export interface WatchedLayer {
  /**
   * As `named_modules()` gives it. The model itself is "".
   */
  name: string;
  /**
   * Its class, such as Linear.
   */
  kind: string;
  role: "dense" | "embedding" | "other";
  /**
   * Of its weights, as the optimiser gets them. Null if it has none.
   */
  gradients: Histogram | null;
  /**
   * Whether any of its histograms is of a sample.
   */
  sampled: boolean;
}
export interface WatchedRun {
  name: string;
  /**
   * Each change and pause that the loop made when it was asked to.
   */
  marks: Mark[];
  edits: Edit[];
  changes: Change[];
  /**
   * As the loop last reported them.
   */
  settings: {
    [k: string]: number;
  };
  commands: Commands;
  /**
   * Why it `failed`: `lost`, `storage_full`, or the class of the loop's exception.
   */
  error: string | null;
  /**
   * The step since which the loss has not been finite.
   */
  diverged_at: number | null;
  id: string;
  watched: WatchStart;
  created: number;
  state: "queued" | "running" | "paused" | "finished" | "diverged" | "failed";
  step: number;
  /**
   * The same as `step`: only the loop knows where it will end.
   */
  last_step: number;
  device: string;
  torch_version: string;
  /**
   * In a list of runs, it has no layers.
   */
  frame: WatchedFrame | null;
  scratch: false;
  experiment: null;
  restart: null;
  scoring: null;
  twin: null;
  follows: null;
  copy_of: null;
  pace: null;
  divergence: null;
}
export interface WatchedStatus {
  name: string;
  /**
   * Each change and pause that the loop made when it was asked to.
   */
  marks: Mark[];
  edits: Edit[];
  changes: Change[];
  /**
   * As the loop last reported them.
   */
  settings: {
    [k: string]: number;
  };
  commands: Commands;
  /**
   * Why it `failed`: `lost`, `storage_full`, or the class of the loop's exception.
   */
  error: string | null;
  /**
   * The step since which the loss has not been finite.
   */
  diverged_at: number | null;
}
