// What was skipped, assumed or changed while a table was read and its rows were prepared.

export default {
  "note.encoding_guessed": "文本按 {encoding} 编码读取。如果出现乱码，请换一种编码。",
  "note.other_sheets": "读取的是工作表“{sheet}”。工作簿中还有：{sheets}。",
  "note.title_skipped": "已跳过表格上方的 {count} 行，开头是“{text}”。",
  "note.no_header": "没有哪一行像列名，因此按顺序给各列编了号。",
  "note.numbers_as_names": "第 {row} 行虽然全是数字，仍被当作列名。如果它是数据，请选择“无表头”。",
  "note.subheader_skipped": "第 {row} 行像是表头的一部分，已跳过：“{text}”。",
  "note.header_repeated": "已跳过 {count} 行重复的表头，最早在第 {row} 行。",
  "note.footer_skipped": "第 {row} 行像是合计或备注，已跳过：“{text}”。",
  "note.short_rows": "有 {count} 行提前结束，最早在第 {row} 行。末尾缺少的单元格按缺失处理。",
  "note.row_names": "表头少一个列名，因此第一列被当作行名。",
  "note.columns_renamed": "无名或重名的列已重新命名：{columns}。",
  "note.columns_absent": "表格中没有这些列：{columns}。",
  "note.decimal_assumed":
    "“{column}”中的“{value}”有两种读法，现把“{decimal}”当作小数点。如果不对，请改选另一种。",
  "note.day_order_assumed":
    "“{column}”中的“{value}”有两种读法，现读作 {date}。如果不对，请更改日月顺序。",
  "note.two_digit_years":
    "“{column}”中的“{value}”年份只有两位，现读作 {date}。如果不对，请用四位年份重新保存。",
  "note.read_as_missing": "“{column}”中有 {count} 个单元格被当作缺失值：{values}。",
  "note.stray_cell":
    "“{column}”没有按数值或日期读取，因为第 {row} 行是“{value}”。请修正这类单元格（共 {count} 个），或把它们列为缺失值。",
  "note.codes_not_numbers":
    "“{column}”保持原样，因为“{value}”这样的值转成数字会丢失位数。如果它确实是数量，请把类型改为数值。",
  "note.serial_dates":
    "“{column}”按数值读取，但它可能是电子表格里的日期序号。如果是，请把类型改为日期。",
  "note.similar_categories":
    "“{column}”中有些类别很相似，现按不同类别处理：{values}。如果含义相同，请在文件里统一写法。",
  "note.identifiers_left_out": "这些列只是编号或名称，并不描述样本，已排除：{columns}。",
  "note.text_left_out": "这些列是自由文本，已排除：{columns}。",
  "note.constant_left_out": "这些列在训练集中全为空或全都相同，已排除：{columns}。",
  "note.rows_without_target": "缺少“{column}”的 {count} 行已排除。",
  "note.rows_without_split_value": "缺少划分依据“{column}”的 {count} 行已排除。",
  "note.gaps_filled": "这些列的缺失值已用训练集的中位数填补，并加了缺失标记：{columns}。",
  "note.categories_encoded": "这些列的每个类别各变成一个 0/1 输入（独热编码）：{columns}。",
  "note.rare_categories": "这些列只有最常见的 {limit} 个类别拥有单独的输入：{columns}。",
  "note.unseen_categories":
    "这些列中有训练集未出现过的类别，按“不属于任何已知类别”处理：{columns}。",
  "note.dates_as_numbers": "这些列的日期已换算成天数：{columns}。",
  "note.standardized": "数值已按训练集的均值和标准差标准化。",
  "note.class_not_validated": "类别“{label}”只有 {count} 个样本，验证集没有分到。",
  "note.class_not_trained": "类别“{label}”没有训练样本，因此永远不会被预测出来。",
  "note.duplicates_dropped": "已删除 {count} 个重复的训练样本。",
  "note.invalid_dropped": "已删除 {count} 个含缺失值或离谱数值的训练样本。",
  "note.suspects_dropped": "有 {count} 个训练样本的近邻大多属于别的类别，没有参与学习。",
  "note.class_spared": "类别“{label}”的样本全都显得可疑，因此 {count} 个全部保留。",
  "note.held_out": "已留出 {count} 个训练样本，用来决定何时停止。",
  "note.rows_dropped": "为了平衡类别，有 {count} 个样本没有参与学习。",
  "note.rows_copied": "为了平衡类别，复制了 {count} 个样本。",
  "note.rows_invented": "为了平衡类别，合成了 {count} 个样本。",
  "note.fewer_neighbours":
    "类别“{label}”只有 {count} 个训练样本，因此 SMOTE 对它使用 {neighbours} 个近邻，而不是 5 个。",
  "note.copied_instead": "类别“{label}”只有一个训练样本，没有近邻，因此改为直接复制。",
  "note.classes_weighted": "在训练所用的损失中，各类别的总权重相同。",
  "note.ensemble": "{count} 个模型各用 {rows} 个样本学习，预测结果取平均。",
  "note.gives_target_away":
    "仅凭“{column}”一列就几乎能完美预测目标。如果真正预测时还不知道这一列，请把它排除。",
};
