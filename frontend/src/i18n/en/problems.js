// Why a request was refused, by the code that the server or the page gives.

export default {
  "problem.about": "{name}: {text}",

  "problem.less_than_equal": "it may be at most {le}.",
  "problem.less_than": "it must be below {lt}.",
  "problem.greater_than_equal": "it must be at least {ge}.",
  "problem.greater_than": "it must be above {gt}.",
  "problem.too_long": "there may be at most {max_length}.",
  "problem.too_short": "there must be at least {min_length}.",
  "problem.int_type": "it must be a whole number.",
  "problem.int_from_float": "it must be a whole number.",
  "problem.float_type": "it must be a number.",
  "problem.finite_number": "it must be a finite number.",
  "problem.bool_type": "it must be on or off.",
  "problem.literal_error": "this server allows only {expected}.",
  "problem.extra_forbidden":
    "this server has no such setting. The link may come from a newer version.",

  "problem.repeated_input": "each input may be listed once.",
  "problem.too_much_data": "rows × columns may be at most {limit}, and would be {value}.",
  "problem.too_few_rows":
    "this data set has {limit} rows, and the three splits would need {value}.",
  "problem.dropout_length": "it needs one probability for each of the {limit} hidden layers.",
  "problem.loss_needs_classes": "a regression can use only squared error.",
  "problem.too_many_parameters":
    "a network may have {limit} weights and biases, and this one would have {value}. Use fewer or narrower layers.",
  "problem.batch_too_large": "for a network of this size a batch may have at most {limit} rows.",
  "problem.no_such_weight": "there is no such weight. It may be at most {limit}.",
  "problem.edits_out_of_order": "the changes in this link are out of order.",
  "problem.bad_edit": "a change in this link does not fit its network ({reason}).",

  "problem.key_required": "The server asks for its key. Reload the page to enter it.",
  "problem.not_found":
    "The server no longer has this run or table. Press Reset, or give the table again.",
  "problem.too_many_runs": "You have too many runs open. Close another tab and try again.",
  "problem.too_much_training":
    "That needs more memory than the server can give you. Close another tab, or choose a smaller network or fewer rows.",
  "problem.run_failed": "This run has failed. Press Reset to try again.",
  "problem.server_full": "The server is full. Wait a moment and try again.",
  "problem.too_many_edits":
    "This run has had as many changes as it can hold. Press Reset to go on with the same settings.",
  "problem.run_ended": "This run has ended and cannot be changed. Press Reset.",
  "problem.not_paused": "Pause the run first.",
  "problem.step_not_reached": "Training has not reached that step yet.",
  "problem.not_comparable":
    "These two runs measure different kinds of loss, so they cannot be compared.",

  "problem.part_missing":
    "Part of the page could not be fetched. Check that the server is still running, then reload the page.",
  "problem.unreachable": "The server did not answer. Check that it is running, then try again.",
  "problem.server_error": "The server answered with error {status}. Try again.",
  "problem.no_stream":
    "The live connection could not be opened. A proxy may be blocking WebSockets.",
  "problem.bad_link":
    "This link is damaged, perhaps cut short when it was copied. Ask for it again.",
  "problem.run_gone":
    "The server no longer had this run, perhaps because it restarted. It is being replayed, with your changes, and will give the same curves.",
  "problem.needs_source": "it goes with the data “{source}”: give both or neither.",
  "problem.bad_class": "a point's class is a whole number from 0 to 7.",
  "problem.one_class": "draw points of at least two classes.",
  "problem.needs_two_classes": "it is for two classes only.",
  "problem.needs_classes": "this choice is for classes only.",
  "problem.needs_split_column": "a split by date or group needs a suitable column of a table.",
  "problem.needs_folds": "say how many folds there are.",
  "problem.not_with_folds":
    "it sets training and validation rows apart, and folds would mix them. Switch one of the two off.",
  "problem.needs_images": "it is for the digits only.",
  "problem.two_ensembles": "EasyEnsemble makes an ensemble of its own, so leave this at 1.",
  "problem.string_too_long": "it may have at most {max_length} characters.",
};
