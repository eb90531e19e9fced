// The second line above the charts: how the training fares, diagnoses and fixes.

export default {
  "health.waiting.title": "Waiting for the first numbers.",
  "health.waiting.text": "They appear as soon as the network is ready.",
  "health.fine.title": "It has learned, and no fault is detected so far.",
  "health.fine.text":
    "Validation {metric} is {score}, where a plain guess scores {guess}. Keep an eye on the validation loss.",
  "health.finished.title": "Finished, and it has learned.",
  "health.finished.text":
    "Validation {metric} is {score}, where a plain guess scores {guess}. Change a setting to see what it does, or open an example.",
  "health.not_yet.title": "It has not learned much yet.",
  "health.not_yet.text":
    "Validation {metric} is {score}, where a plain guess scores {guess}. It is too early to call that a fault.",
  "health.few_rows.title": "Too few examples to be sure.",
  "health.few_rows.text":
    "Validation {metric} is {score}, where a plain guess scores {guess}. On these {rows} validation examples, that could still be luck.",
  "health.unjudged.title": "Stored by an earlier version.",
  "health.unjudged.text":
    "It was not checked against guessing then. Train on, or press Reset, to have it checked.",
  "health.dropout_jump.title": "Both losses may jump at first.",
  "health.dropout_jump.text":
    "The fit relied on all units working together. Dropout breaks that up, and the network has to learn a sturdier one.",
  "diagnosis.overfitting.title": "Overfitting.",
  "diagnosis.overfitting.text":
    "It is memorising its training examples: validation loss has risen from {best_val_loss} at step {best_step} to {val_loss}.",
  "diagnosis.overfitting.from_the_start.title": "Overfitting.",
  "diagnosis.overfitting.from_the_start.text":
    "It fits only its training examples: their loss is {train_loss}, but on others it is {val_loss}, where a plain guess scores {guess_loss}.",
  "diagnosis.underfitting.title": "Underfitting.",
  "diagnosis.underfitting.text":
    "It does not fit even its training examples: their loss gets no further than {train_loss}, where a plain guess scores {guess_loss}.",
  "diagnosis.vanishing.title": "Vanishing gradients.",
  "diagnosis.vanishing.text":
    "The gradient is {last_gradient_rms} at the output and only {gradient_rms} in {layer}, so the early layers hardly learn.",
  "diagnosis.vanishing.throughout.title": "Vanishing gradients.",
  "diagnosis.vanishing.throughout.text":
    "The gradient is tiny at both ends: {gradient_rms} in {layer}, and {last_gradient_rms} at the output.",
  "diagnosis.exploding.title": "Exploding gradients.",
  "diagnosis.exploding.text":
    "The typical gradient ({layer}) is {gradient_rms}. In a sound network it is seldom above 1.",
  "diagnosis.exploding.sudden.title": "Exploding weights.",
  "diagnosis.exploding.sudden.text":
    "The gradient ({layer}) was still {gradient_rms} at the step shown, and soon after the numbers overflowed. Too high a rate or decay does that.",
  "diagnosis.dead_units.title": "Dead units.",
  "diagnosis.dead_units.text":
    "{share} of the units in {layer} are off for {examples}, and get no gradient from them.",
  "diagnosis.saturated.title": "Saturated units.",
  "diagnosis.saturated.text":
    "{share} of the activations in {layer} sit at the flat ends of the curve, where the slope is almost 0.",
  "diagnosis.symmetric.title": "Identical units.",
  "diagnosis.symmetric.text":
    "All {units} units in {layer} give the same output, so the layer does the work of one.",
  "diagnosis.not_learning.title": "Not learning.",
  "diagnosis.not_learning.text":
    "Validation {metric} is {score}, not clearly better than a plain guess at {guess}. A simple model reaches about {simple} on this data.",
  "diagnosis.not_learning.far_behind.title": "Far from what the data allows.",
  "diagnosis.not_learning.far_behind.text":
    "Validation {metric} is {score}. A plain guess scores {guess}, and a simple model reaches about {simple}.",
  "diagnosis.not_learning.no_signal.title": "Not clearly better than guessing.",
  "diagnosis.not_learning.no_signal.text":
    "Validation {metric} is {score}, and a plain guess scores {guess}. Simple models are not clearly better either: the inputs may say too little, or the examples be too few.",
  "diagnosis.not_learning.far_off.title": "Far worse than guessing.",
  "diagnosis.not_learning.far_off.text":
    "Its training loss is {train_loss}, where a plain guess scores {guess_loss}. The weights, the inputs or the learning rate may be too large.",
  "diagnosis.not_learning.threshold.title": "Of little use at this threshold.",
  "diagnosis.not_learning.threshold.text":
    "It finds {recall} of the “{label}” examples, and its {metric} is {score}, where a plain guess scores {guess}. Yet it ranks the examples with a ROC AUC of {roc_auc}.",
  "action.fix": "Try fixes",
  "action.fix.tip":
    "Trains a few likely cures on the side, alone and combined, and applies the smallest that does about as well as the best. The ailing run stays, dotted, for comparison.",
  "action.fix.cancel": "Cancel",
  "action.fix.cancel.tip": "Stop trying, and leave the run as it is.",
  "health.fixing.title": "Trying fixes.",
  "health.fixing.text":
    "The server is training each likely cure, and the run as it is, to see which helps. That takes some seconds.",
  "health.in_vain.many":
    "{text} None of the {count} fixes tried did clearly better than going on unchanged.",
  "health.in_vain.one":
    "{text} The one fix tried did not do clearly better than going on unchanged.",
  "health.in_vain.none": "{text} There is no fix to try with the settings that may change.",
  "health.fitted.title": "Fitted in one go.",
  "health.fitted.text":
    "A classical model has no steps to watch. Change a setting under Model to fit it again.",
  "health.not_converged.title": "The fit did not converge.",
  "health.not_converged.text":
    "The solver stopped at its limit, so this is not quite the best model. Standardise the inputs, or lower C.",
  "health.stopped_early.title": "Back at the best weights.",
  "health.stopped_early.text":
    "The held-out examples did best at step {best}. Training ended at step {step}, and early stopping restored those weights.",
  "health.giveaway.title": "“{column}” gives the answer away.",
  "health.giveaway.text":
    "It alone predicts the target almost perfectly. If it would not be known at the time of a real prediction, these scores are too good to be true.",
  "action.leave_out": "Leave it out",
  "action.leave_out.tip": "Train again without this column.",
  "health.rare.title": "With a rare class, accuracy can mislead.",
  "health.rare.two":
    "Accuracy is {accuracy} and balanced accuracy {balanced}: it finds {recall} of the “{label}” examples.",
  "health.rare.many":
    "Accuracy is {accuracy}. Balanced accuracy, in which each class counts equally, is {balanced}.",
  "action.threshold": "Try: threshold {threshold}",
  "action.threshold.tip":
    "The positives' share of the training examples. With sound probabilities it gives the best balanced accuracy; an overfitted model gains less.",
};
