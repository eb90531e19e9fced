// Why a table, or a use of its rows, was refused. Each is a whole sentence that names its cause.

export default {
  "refusal.file_too_large": "文件超过 {megabytes} MB。请减少行数或列数后另存。",
  "refusal.unpacked_too_large":
    "工作簿解压后超过 {megabytes} MB。请把工作表另存为 CSV，或减少行数。",
  "refusal.too_many_rows": "表格超过 {limit} 行。请抽取一部分另存。",
  "refusal.too_many_columns": "表格超过 {limit} 列。请减少列数后另存。",
  "refusal.too_many_cells": "表格范围超过 {limit} 个单元格。请减少行列，并清除远处零散的单元格。",
  "refusal.line_too_long": "第 {row} 行太长，不像表格的一行。请把表格另存为 CSV 或 xlsx。",
  "refusal.not_a_table":
    "这个文件不是可读取的表格（看起来像 {format}）。请把表格另存为 CSV 或 xlsx。",
  "refusal.damaged_workbook":
    "文件已损坏，或者是压缩包、文档而不是工作簿。请先解压，或重新另存为 xlsx 或 CSV。",
  "refusal.locked_workbook": "工作簿设有密码。请另存一份不带密码的副本。",
  "refusal.unknown_sheet": "没有名为“{sheet}”的工作表。可选：{sheets}。",
  "refusal.wrong_encoding": "文件不是 {encoding} 编码的文本。请换一种编码，或另存为 CSV UTF-8。",
  "refusal.empty_table": "没有任何数据行。请检查文件是否完整，以及工作表和表头的选择。",
  "refusal.no_such_header": "第 {row} 行是空行或超出了范围，不能作为表头。",
  "refusal.unclosed_quote": "第 {row} 行有一个引号没有闭合。请补上或删去。",
  "refusal.ragged_row":
    "第 {row} 行有 {found} 个单元格，而表格应有 {expected} 个：“{text}”。请给含分隔符的值加上引号、把缺失值写成 NA，或改选分隔符、表头。",
  "refusal.not_a_number":
    "“{column}”第 {row} 行是“{value}”，无法像其他值一样读成数字。请修正或留空。",
  "refusal.not_a_date":
    "“{column}”第 {row} 行是“{value}”，无法像其他值一样读成日期。请写成 2024-01-31 的形式。",
  "refusal.no_such_column": "表格中没有“{column}”这一列。现有的列：{columns}。",
  "refusal.target_as_input": "“{column}”是预测目标，不能同时作为输入。",
  "refusal.no_target_values": "“{column}”只在 {count} 行中有值，至少需要 4 行。",
  "refusal.one_class": "每一行的“{column}”都是“{label}”，没有可区分的类别。请另选预测目标。",
  "refusal.constant_target": "每一行的“{column}”都相同，没有可预测的内容。",
  "refusal.too_many_classes":
    "“{column}”有 {count} 个不同的值，而类别最多 {limit} 个。请另选目标；如果这些值是数量，请改用回归。",
  "refusal.target_not_numeric": "“{column}”不是数值，不能作为回归的目标。",
  "refusal.no_such_label": "“{label}”不是两个标签之一。目标的取值有：{labels}。",
  "refusal.no_usable_column": "没有可用来学习的列：每一列都是编号、自由文本、空列或常数。",
  "refusal.too_many_inputs":
    "编码后共有 {count} 个输入，而这么多行最多允许 {limit} 个。请排除一些列。",
  "refusal.not_a_date_column": "“{column}”既不是日期也不是数值，无法据此排序。",
  "refusal.too_few_groups": "“{column}”只有 {count} 个不同的值，不够整组地分成 {parts} 份。",
  "refusal.too_few_to_fold": "{count} 个样本太少，无法分成 {folds} 折。",
  "refusal.fold_too_small": "一折最多只有 {limit} 个样本可供训练，凑不够 {count} 个。",
  "refusal.too_few_left": "只剩 {count} 个训练样本，至少需要 2 个。",
  "refusal.too_many_copies":
    "平衡类别后会有 {count} 个样本，数量过多。请改用类别加权、阈值移动或欠采样。",
  "refusal.value_too_large": "“{column}”中有过大的数值，无法训练。请修正，或排除这一列。",
  "refusal.columns_missing": "模型需要这些列，但新数据中没有：{columns}。",
  "refusal.one_class_in_training": "训练集只有一个类别，而这个模型需要两个。",
  "refusal.fit_too_slow":
    "在 {count} 个样本上拟合这个模型需要好几分钟。请把训练样本减到 {limit} 个以内，或换一种模型。",
  "refusal.chore_too_slow": "耗时过长，已被停止。请减少行数或列数，或换一个更简单的模型。",
  "refusal.storage_full": "存储空间已满。请在“我的记录”中删除不再需要的表格或训练。",
  "refusal.too_many_requests": "服务器还在处理你之前的请求，请稍后再试。",
  "refusal.no_test_rows": "这次训练没有测试集。请在“划分”中留出一些样本。",
  "refusal.abandoned": "你已将其停止，一切保持原样。",
  "refusal.too_few_points": "至少要保留 {limit} 个点，且至少属于两个类别。",
  "refusal.not_yours": "它属于别人，你可以使用，但不能修改或删除。",
  "refusal.table_in_use": "还有 {count} 项训练或研究在使用这张表格，请先删除它们。",
  "refusal.not_a_network": "这只适用于神经网络。",
  "refusal.no_workers": "目前没有工作进程连接到服务器。有进程加入后训练会继续，请稍后再试。",
  "refusal.body_too_large": "内容太大，无法发送：服务器最多接受 {limit} 字节。",
};
