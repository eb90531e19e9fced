// Why a request was refused, by the code that the server or the page gives.

export default {
  "problem.about": "{name}：{text}",

  "problem.less_than_equal": "最大只能是 {le}。",
  "problem.less_than": "必须小于 {lt}。",
  "problem.greater_than_equal": "至少要是 {ge}。",
  "problem.greater_than": "必须大于 {gt}。",
  "problem.too_long": "最多只能有 {max_length} 个。",
  "problem.too_short": "至少要有 {min_length} 个。",
  "problem.int_type": "必须是整数。",
  "problem.int_from_float": "必须是整数。",
  "problem.float_type": "必须是数字。",
  "problem.finite_number": "必须是有限的数。",
  "problem.bool_type": "只能是开或关。",
  "problem.literal_error": "本服务器只接受 {expected}。",
  "problem.extra_forbidden": "本服务器没有这项设置，链接可能来自更新的版本。",

  "problem.repeated_input": "每个输入只能出现一次。",
  "problem.too_much_data": "样本数 × 特征数最多为 {limit}，现在是 {value}。",
  "problem.too_few_rows":
    "这个数据集只有 {limit} 个样本，而训练、验证、测试集合计需要 {value} 个。",
  "problem.dropout_length": "{limit} 个隐藏层需要各有一个概率。",
  "problem.loss_needs_classes": "回归任务只能使用均方误差。",
  "problem.too_many_parameters":
    "网络最多可有 {limit} 个参数，现在是 {value} 个。请减少层数或宽度。",
  "problem.batch_too_large": "对这么大的网络，一个批量最多只能有 {limit} 个样本。",
  "problem.no_such_weight": "没有这个权重，编号最大为 {limit}。",
  "problem.edits_out_of_order": "链接中各处改动的先后顺序有误。",
  "problem.bad_edit": "链接中有一处改动与网络不符（{reason}）。",

  "problem.key_required": "服务器需要密钥。请刷新页面后输入。",
  "problem.not_found": "服务器上已没有这次训练或这张表格。请点击“重置”，或重新提供表格。",
  "problem.too_many_runs": "你打开的训练太多了。请关闭其他标签页后重试。",
  "problem.too_much_training":
    "所需内存超出了服务器能提供的额度。请关闭其他标签页，或减小网络、减少样本。",
  "problem.run_failed": "这次训练出错了。请点击“重置”再试。",
  "problem.server_full": "服务器已满，请稍后再试。",
  "problem.too_many_edits": "这次训练的改动次数已达上限。请点击“重置”，以同样的设置重新开始。",
  "problem.run_ended": "这次训练已经终止，无法再改动。请点击“重置”。",
  "problem.not_paused": "请先暂停训练。",
  "problem.step_not_reached": "训练还没有进行到那一步。",
  "problem.not_comparable": "两次训练的损失函数不同，无法比较。",

  "problem.part_missing": "页面的一部分未能加载。请确认服务器仍在运行，然后刷新页面。",
  "problem.unreachable": "服务器没有响应。请确认它正在运行，然后重试。",
  "problem.server_error": "服务器返回了错误 {status}，请重试。",
  "problem.no_stream": "无法建立实时连接，可能是代理拦截了 WebSocket。",
  "problem.bad_link": "链接已损坏，可能在复制时被截断了。请重新索取。",
  "problem.run_gone":
    "服务器上已没有这次训练（可能重启过）。正在连同你的改动一起重放，曲线会完全相同。",
  "problem.needs_source": "它必须与数据“{source}”同时给出。",
  "problem.bad_class": "点的类别必须是 0 到 7 的整数。",
  "problem.one_class": "请至少画出两个类别的点。",
  "problem.needs_two_classes": "只适用于二分类。",
  "problem.needs_classes": "这个选项只适用于分类任务。",
  "problem.needs_split_column": "按日期或分组划分需要表格中有合适的一列。",
  "problem.needs_folds": "请先指定折数。",
  "problem.not_with_folds":
    "它会让训练集与验证集有所不同，而 K 折会把两者混在一起。请关闭其中一项。",
  "problem.needs_images": "只适用于手写数字。",
  "problem.two_ensembles": "EasyEnsemble 自带集成，这里请保持为 1。",
  "problem.string_too_long": "最多只能有 {max_length} 个字符。",
};
