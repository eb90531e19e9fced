// Why a table, or a use of its rows, was refused. Each is a whole sentence that names its cause.

export default {
  "refusal.file_too_large": "The file is larger than {megabytes} MB. Save fewer rows or columns.",
  "refusal.unpacked_too_large":
    "The workbook unpacks to more than {megabytes} MB. Save the sheet as CSV, or save fewer rows.",
  "refusal.too_many_rows": "The table has more than {limit} rows. Save a sample of them.",
  "refusal.too_many_columns": "The table has more than {limit} columns. Save fewer of them.",
  "refusal.too_many_cells":
    "The table spans more than {limit} cells. Save fewer rows or columns, and clear any stray cell far from the rest.",
  "refusal.line_too_long":
    "Row {row} is too long to be a row of a table. Save the table as CSV or xlsx.",
  "refusal.not_a_table":
    "This file is not a table that can be read (it looks like {format}). Save the table as CSV or xlsx.",
  "refusal.damaged_workbook":
    "This file is damaged, or is an archive or a document and not a workbook. Unpack it, or save the table again as xlsx or CSV.",
  "refusal.locked_workbook": "The workbook has a password. Save a copy without one.",
  "refusal.unknown_sheet": "There is no sheet “{sheet}”. Choose one of: {sheets}.",
  "refusal.wrong_encoding":
    "The file is not {encoding} text. Choose another encoding, or save it as CSV UTF-8.",
  "refusal.empty_table":
    "There are no rows of data. Check that the file was saved whole, and the choice of sheet and header.",
  "refusal.no_such_header": "Row {row} is empty or past the end, so it cannot be the header.",
  "refusal.unclosed_quote":
    "Row {row} opens a quotation mark that is not closed. Close it or remove it.",
  "refusal.ragged_row":
    "Row {row} has {found} cells where the table has {expected}: “{text}”. Put quotes around a value that holds the separator, write NA for a missing one, or choose another separator or header.",
  "refusal.not_a_number":
    "Row {row} of “{column}” holds “{value}”, which does not read as a number like the others. Correct it or leave it empty.",
  "refusal.not_a_date":
    "Row {row} of “{column}” holds “{value}”, which does not read as a date like the others. Write dates like 2024-01-31.",
  "refusal.no_such_column": "The table has no column “{column}”. It has: {columns}.",
  "refusal.target_as_input": "“{column}” is the target, so it cannot also be an input.",
  "refusal.no_target_values": "“{column}” has a value in only {count} rows. At least 4 are needed.",
  "refusal.one_class":
    "Every row has the same “{column}”, “{label}”, so there is nothing to tell apart. Choose another target.",
  "refusal.constant_target": "Every row has the same “{column}”, so there is nothing to predict.",
  "refusal.too_many_classes":
    "“{column}” has {count} different values, and there may be {limit} classes. Choose another target or, if these are quantities, a regression.",
  "refusal.target_not_numeric":
    "“{column}” does not hold numbers, so it cannot be a regression's target.",
  "refusal.no_such_label": "“{label}” is not one of two labels. The target has: {labels}.",
  "refusal.no_usable_column":
    "No column is left to learn from: each is an identifier, free text, empty or constant.",
  "refusal.too_many_inputs":
    "Once encoded, the columns make {count} inputs, and with this many rows there may be {limit}. Leave some out.",
  "refusal.not_a_date_column":
    "“{column}” holds neither dates nor numbers, so rows cannot be put in order by it.",
  "refusal.too_few_groups":
    "“{column}” has {count} different values, too few to keep whole in {parts} parts.",
  "refusal.too_few_to_fold": "{count} rows are too few for {folds} folds.",
  "refusal.fold_too_small":
    "A fold has only {limit} rows to train on, so it cannot train on {count}.",
  "refusal.too_few_left": "Only {count} training rows are left, and at least 2 are needed.",
  "refusal.too_many_copies":
    "Evening out the classes would make {count} rows, which is too many. Use class weights, a moved threshold or undersampling.",
  "refusal.value_too_large":
    "“{column}” holds a value too large to train on. Correct it, or leave the column out.",
  "refusal.columns_missing": "The model needs these columns, and the rows lack them: {columns}.",
  "refusal.one_class_in_training":
    "The training rows hold only one class, and this model needs two.",
  "refusal.fit_too_slow":
    "On {count} rows this model would take minutes to fit. Use at most {limit} training rows, or another model.",
  "refusal.chore_too_slow":
    "That took too long, and was stopped. Try fewer rows or columns, or a simpler model.",
  "refusal.storage_full":
    "There is no room to store this. Delete tables or runs that you no longer need, under My runs.",
  "refusal.too_many_requests":
    "The server is still busy with your earlier requests. Wait a moment and try again.",
  "refusal.no_test_rows": "This run has no test rows. Set some aside under Split.",
  "refusal.abandoned": "You stopped it, and nothing has changed.",
  "refusal.too_few_points": "Keep at least {limit} points, of at least two classes.",
  "refusal.not_yours":
    "That belongs to someone else, so you can use it but not change or delete it.",
  "refusal.table_in_use": "Runs or studies still use this table ({count}). Delete them first.",
  "refusal.not_a_network": "That is for neural networks only.",
  "refusal.no_workers":
    "No worker is connected to the server just now. Your runs go on when one joins; try again shortly.",
  "refusal.body_too_large": "That is too large to send: the server takes at most {limit} bytes.",
};
