// The second line above the charts: how the training fares, diagnoses and fixes.

export default {
  "health.waiting.title": "正在等待第一批结果。",
  "health.waiting.text": "网络准备好后就会显示。",
  "health.fine.title": "已经学到规律，暂未检测到故障。",
  "health.fine.text": "验证{metric}为 {score}，直接猜是 {guess}。请继续留意验证损失。",
  "health.finished.title": "训练结束，已经学到规律。",
  "health.finished.text":
    "验证{metric}为 {score}，直接猜是 {guess}。改一个设置看看效果，或者打开一个示例。",
  "health.not_yet.title": "还没学到多少。",
  "health.not_yet.text": "验证{metric}为 {score}，直接猜是 {guess}。现在还不能断定是故障。",
  "health.few_rows.title": "样本太少，还不能确定。",
  "health.few_rows.text":
    "验证{metric}为 {score}，直接猜是 {guess}。只凭这 {rows} 个验证样本，这仍可能只是运气。",
  "health.unjudged.title": "由较早的版本保存。",
  "health.unjudged.text": "当时没有把它与直接猜作比较。继续训练或按“重置”即可检查。",
  "health.dropout_jump.title": "两条损失曲线起初可能都会跳升。",
  "health.dropout_jump.text":
    "之前的拟合依赖全部神经元相互配合；丢弃法打破了这种配合，网络得重新学一个更稳健的。",
  "diagnosis.overfitting.title": "过拟合。",
  "diagnosis.overfitting.text":
    "网络在死记训练样本：验证损失已从第 {best_step} 步的 {best_val_loss} 升到 {val_loss}。",
  "diagnosis.overfitting.from_the_start.title": "过拟合。",
  "diagnosis.overfitting.from_the_start.text":
    "模型只拟合了训练样本：训练损失为 {train_loss}，验证损失却是 {val_loss}，而直接猜的损失是 {guess_loss}。",
  "diagnosis.underfitting.title": "欠拟合。",
  "diagnosis.underfitting.text":
    "模型连训练样本都没拟合好：训练损失停在 {train_loss}，而直接猜的损失是 {guess_loss}。",
  "diagnosis.vanishing.title": "梯度消失。",
  "diagnosis.vanishing.text":
    "输出层的梯度为 {last_gradient_rms}，{layer} 的梯度只有 {gradient_rms}，靠前的层几乎学不动。",
  "diagnosis.vanishing.throughout.title": "梯度消失。",
  "diagnosis.vanishing.throughout.text":
    "两端的梯度都极小：{layer} 为 {gradient_rms}，输出层为 {last_gradient_rms}。",
  "diagnosis.exploding.title": "梯度爆炸。",
  "diagnosis.exploding.text": "{layer} 的梯度均方根：{gradient_rms}。正常的网络中它很少超过 1。",
  "diagnosis.exploding.sudden.title": "权重爆炸。",
  "diagnosis.exploding.sudden.text":
    "在所示的这一步，{layer} 的梯度还只是 {gradient_rms}，不久后数值就溢出了。学习率或权重衰减过大都会如此。",
  "diagnosis.dead_units.title": "神经元死亡。",
  "diagnosis.dead_units.text":
    "{layer} 有 {share} 的神经元对{examples}都不激活，从这些样本得不到梯度。",
  "diagnosis.saturated.title": "神经元饱和。",
  "diagnosis.saturated.text":
    "{layer} 有 {share} 的激活值落在曲线两端的平坦处，那里的斜率几乎为 0。",
  "diagnosis.symmetric.title": "神经元完全对称。",
  "diagnosis.symmetric.text": "{layer} 的 {units} 个神经元输出完全相同，整层只相当于一个神经元。",
  "diagnosis.not_learning.title": "没有学到规律。",
  "diagnosis.not_learning.text":
    "验证{metric}为 {score}，并不明显好于直接猜的 {guess}。简单模型在这份数据上能达到约 {simple}。",
  "diagnosis.not_learning.far_behind.title": "远未达到数据允许的水平。",
  "diagnosis.not_learning.far_behind.text":
    "验证{metric}为 {score}。直接猜是 {guess}，而简单模型能达到约 {simple}。",
  "diagnosis.not_learning.no_signal.title": "并不明显好于直接猜。",
  "diagnosis.not_learning.no_signal.text":
    "验证{metric}为 {score}，直接猜是 {guess}。简单模型也没有明显更好：可能是输入的信息不足，或者样本太少。",
  "diagnosis.not_learning.far_off.title": "远不如直接猜。",
  "diagnosis.not_learning.far_off.text":
    "训练损失为 {train_loss}，而直接猜的损失是 {guess_loss}。可能是权重、输入或学习率太大。",
  "diagnosis.not_learning.threshold.title": "在当前阈值下用处不大。",
  "diagnosis.not_learning.threshold.text":
    "它找出了 {recall} 的“{label}”样本，{metric}为 {score}，而直接猜是 {guess}。不过它给样本排序的 ROC AUC 达到 {roc_auc}。",
  "action.fix": "尝试修复",
  "action.fix.tip":
    "在后台分别及组合训练几种可能的修复办法，应用效果接近最好、改动最小的那一种。出问题的那次训练以虚线保留，供对比。",
  "action.fix.cancel": "取消",
  "action.fix.cancel.tip": "停止尝试，保持这次训练不变。",
  "health.fixing.title": "正在尝试修复。",
  "health.fixing.text": "服务器正在训练每种可能的修复办法，并与保持不变作比较。这需要一点时间。",
  "health.in_vain.many": "{text}试过的 {count} 种修复都没有明显好于保持不变。",
  "health.in_vain.one": "{text}试过的唯一一种修复并没有明显好于保持不变。",
  "health.in_vain.none": "{text}在允许改动的设置中没有可试的修复。",
  "health.fitted.title": "已一次拟合完成。",
  "health.fitted.text": "经典模型没有可观看的训练过程。在“模型”中改一个设置即可重新拟合。",
  "health.not_converged.title": "拟合没有收敛。",
  "health.not_converged.text":
    "求解器达到迭代上限后停止，因此这还不是最优的模型。请标准化输入或减小 C。",
  "health.stopped_early.title": "已恢复到最好的权重。",
  "health.stopped_early.text":
    "留出样本在第 {best} 步表现最好。训练在第 {step} 步结束，早停已恢复那时的权重。",
  "health.giveaway.title": "“{column}”泄漏了答案。",
  "health.giveaway.text":
    "仅凭这一列就几乎能完美预测目标。如果真正预测时还不知道它，这些得分就是虚高的。",
  "action.leave_out": "排除这一列",
  "action.leave_out.tip": "去掉这一列重新训练。",
  "health.rare.title": "类别不平衡时，准确率可能误导人。",
  "health.rare.two":
    "准确率为 {accuracy}，平衡准确率为 {balanced}：它找出了 {recall} 的“{label}”样本。",
  "health.rare.many": "准确率为 {accuracy}；各类别同等计分的平衡准确率为 {balanced}。",
  "action.threshold": "试试：阈值 {threshold}",
  "action.threshold.tip":
    "即正类在训练集中的占比。概率可靠时，它能给出最高的平衡准确率；过拟合的模型获益较少。",
};
