// What was skipped, assumed or changed while a table was read and its rows were prepared.

export default {
  "note.encoding_guessed":
    "The text was read as {encoding}. If letters look wrong, choose another encoding.",
  "note.other_sheets": "The sheet “{sheet}” was read. The workbook also has: {sheets}.",
  "note.title_skipped": "Rows above the table were skipped ({count}), starting with “{text}”.",
  "note.no_header": "No row looks like column names, so the columns were numbered.",
  "note.numbers_as_names":
    "Row {row} was taken as the column names, though it holds only numbers. If it is data, choose no header.",
  "note.subheader_skipped": "Row {row} was skipped, as it seems to belong to the header: “{text}”.",
  "note.header_repeated": "Rows that repeat the header were skipped ({count}), first row {row}.",
  "note.footer_skipped": "Row {row} was skipped, as it seems to be a total or a remark: “{text}”.",
  "note.short_rows":
    "Some rows end early ({count}), first row {row}. Their last cells were taken to be missing.",
  "note.row_names": "The header is one name short, so the first column was taken to name the rows.",
  "note.columns_renamed": "Columns with no name, or a repeated one, were named: {columns}.",
  "note.columns_absent": "The table does not have these columns: {columns}.",
  "note.decimal_assumed":
    "“{value}” in “{column}” can be read two ways. The decimal mark was taken to be “{decimal}”. If that is wrong, choose the other.",
  "note.day_order_assumed":
    "“{value}” in “{column}” can be read two ways, and was read as {date}. If that is wrong, change whether the day comes first.",
  "note.two_digit_years":
    "“{value}” in “{column}” has a short year, and was read as {date}. If that is wrong, save the dates with all four digits.",
  "note.read_as_missing": "In “{column}”, some cells ({count}) were taken to be missing: {values}.",
  "note.stray_cell":
    "“{column}” was not read as numbers or dates, because row {row} holds “{value}”. Correct such cells ({count}), or list them as missing values.",
  "note.codes_not_numbers":
    "“{column}” was kept as written, because a value like “{value}” would lose digits as a number. If it is a quantity, set its kind to number.",
  "note.serial_dates":
    "“{column}” was read as numbers, which may be a spreadsheet's count of days. If so, set its kind to date.",
  "note.similar_categories":
    "“{column}” has categories that look alike and were kept apart: {values}. If they mean the same, make them the same in the file.",
  "note.identifiers_left_out":
    "Left out, because they name rows rather than describe them: {columns}.",
  "note.text_left_out": "Left out, because they are free text: {columns}.",
  "note.constant_left_out":
    "Left out, because they are empty or the same in every training row: {columns}.",
  "note.rows_without_target": "Rows with no “{column}” were left out ({count}).",
  "note.rows_without_split_value": "Rows with no “{column}” to split by were left out ({count}).",
  "note.gaps_filled":
    "Gaps were filled with the training rows' median, and flagged, in: {columns}.",
  "note.categories_encoded": "Each category became an input of 0 or 1, in: {columns}.",
  "note.rare_categories":
    "Only the {limit} commonest categories have an input of their own in: {columns}.",
  "note.unseen_categories":
    "Categories that no training row has count as none of the others, in: {columns}.",
  "note.dates_as_numbers": "Dates became a count of days, in: {columns}.",
  "note.standardized": "Numbers were standardised with the training rows' mean and spread.",
  "note.class_not_validated":
    "Class “{label}” has too few rows ({count}) for validation to get one.",
  "note.class_not_trained": "Class “{label}” has no training row, so it is never predicted.",
  "note.duplicates_dropped": "Training rows that repeat another were dropped ({count}).",
  "note.invalid_dropped": "Training rows with a gap or an absurd value were dropped ({count}).",
  "note.suspects_dropped":
    "Training rows whose neighbours mostly have another class were not learned from ({count}).",
  "note.class_spared": "Every row of class “{label}” looked suspect, so all were kept ({count}).",
  "note.held_out": "Training rows were held out to decide when to stop ({count}).",
  "note.rows_dropped": "To even out the classes, rows were not learned from ({count}).",
  "note.rows_copied": "To even out the classes, rows were copied ({count}).",
  "note.rows_invented": "To even out the classes, rows were invented ({count}).",
  "note.fewer_neighbours":
    "Class “{label}” has only {count} training rows, so SMOTE used {neighbours} neighbours for it instead of 5.",
  "note.copied_instead": "Class “{label}” has one training row and so no neighbour: it was copied.",
  "note.classes_weighted": "Each class counts equally in the loss that is trained on.",
  "note.ensemble": "{count} models each learn from {rows} rows, and their answers are averaged.",
  "note.gives_target_away":
    "“{column}” alone predicts the target almost perfectly. If it would not be known at the time of a real prediction, leave it out.",
};
