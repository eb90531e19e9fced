// The second line above the charts: how the training fares, diagnoses and fixes.

export default {
  "health.waiting.title": "Waiting for the first numbers.",
  "health.waiting.text": "They appear as soon as the network is ready.",
  "health.fine.title": "No fault detected so far.",
  "health.fine.text":
    "Watch the validation loss: it tells how the network does on examples that it has not seen.",
  "health.finished.title": "Finished.",
  "health.finished.text":
    "None of the usual faults was detected. Change a setting to see what it does, or open an example.",
  "health.dropout_jump.title": "Both losses may jump at first.",
  "health.dropout_jump.text":
    "The fit relied on all units working together. Dropout breaks that up, and the network has to learn a sturdier one.",
  "diagnosis.overfitting.title": "Overfitting.",
  "diagnosis.overfitting.text":
    "It is memorising its training examples: validation loss has risen from {best_val_loss} at step {best_step} to {val_loss}.",
  "diagnosis.overfitting.from_the_start":
    "It has memorised its training examples: their loss is {train_loss}, but on others it is {val_loss}, where a plain guess scores {guess_loss}.",
  "diagnosis.underfitting.title": "Underfitting.",
  "diagnosis.underfitting.text":
    "It cannot fit even its training examples: their loss has stalled at {train_loss}, where a plain guess scores {guess_loss}.",
  "diagnosis.vanishing.title": "Vanishing gradients.",
  "diagnosis.vanishing.text":
    "The gradient is {last_gradient_rms} at the output but only {gradient_rms} in {layer}, so the early layers hardly learn.",
  "diagnosis.exploding.title": "Exploding gradients.",
  "diagnosis.exploding.text":
    "The typical gradient ({layer}) is {gradient_rms}, so a step throws the weights far off.",
  "diagnosis.dead_units.title": "Dead units.",
  "diagnosis.dead_units.text":
    "{share} of the units in {layer} are off for every training example, so no gradient reaches them.",
  "diagnosis.saturated.title": "Saturated units.",
  "diagnosis.saturated.text":
    "{share} of the activations in {layer} sit at the flat ends of the curve, where the slope is almost 0.",
  "diagnosis.symmetric.title": "Identical units.",
  "diagnosis.symmetric.text":
    "All {units} units in {layer} give the same output, so the layer does the work of one.",
  "action.fix": "Try: {settings}",
  "action.fix.tip": "Makes this change now. A twin goes on without it, dotted, for comparison.",
  "action.fix_restart": "Try: {settings}",
  "action.fix_restart.tip":
    "Starts again with this change. The ailing run stays, dotted, for comparison.",
  "health.fitted.title": "Fitted in one go.",
  "health.fitted.text":
    "A classical model has no steps to watch. Change a setting under Model to fit it again.",
  "health.not_converged.title": "The fit did not converge.",
  "health.not_converged.text":
    "The solver stopped at its limit, so this is not quite the best model. Standardise the inputs, or lower C.",
  "health.stopped_early.title": "Back at the best weights.",
  "health.stopped_early.text":
    "The held-out rows did best at step {best}. Training ended at step {step}, and early stopping restored those weights.",
  "health.giveaway.title": "“{column}” gives the answer away.",
  "health.giveaway.text":
    "It alone predicts the target almost perfectly. If it would not be known at the time of a real prediction, these scores are too good to be true.",
  "action.leave_out": "Leave it out",
  "action.leave_out.tip": "Train again without this column.",
  "health.rare.title": "With a rare class, accuracy can mislead.",
  "health.rare.two":
    "Accuracy is {accuracy} and balanced accuracy {balanced}: it finds {recall} of the “{label}” rows.",
  "health.rare.many":
    "Accuracy is {accuracy}. Balanced accuracy, in which each class counts equally, is {balanced}.",
  "action.threshold": "Try: threshold {threshold}",
  "action.threshold.tip":
    "The positives' share of the training rows. With sound probabilities it gives the best balanced accuracy; an overfitted model gains less.",
};
