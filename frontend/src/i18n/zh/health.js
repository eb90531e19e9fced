// The second line above the charts: how the training fares, diagnoses and fixes.

export default {
  "health.waiting.title": "正在等待第一批结果。",
  "health.waiting.text": "网络准备好后就会显示。",
  "health.fine.title": "暂未检测到故障。",
  "health.fine.text": "留意验证损失：它反映网络在没见过的样本上表现如何。",
  "health.finished.title": "训练结束。",
  "health.finished.text": "未检测到常见的故障。改一个设置看看效果，或者打开一个示例。",
  "health.dropout_jump.title": "两条损失曲线起初可能都会跳升。",
  "health.dropout_jump.text":
    "之前的拟合依赖全部神经元相互配合；丢弃法打破了这种配合，网络得重新学一个更稳健的。",
  "diagnosis.overfitting.title": "过拟合。",
  "diagnosis.overfitting.text":
    "网络在死记训练样本：验证损失已从第 {best_step} 步的 {best_val_loss} 升到 {val_loss}。",
  "diagnosis.overfitting.from_the_start":
    "网络把训练样本背了下来：训练损失为 {train_loss}，验证损失却是 {val_loss}，而直接猜的损失是 {guess_loss}。",
  "diagnosis.underfitting.title": "欠拟合。",
  "diagnosis.underfitting.text":
    "网络连训练样本都拟合不了：训练损失停在 {train_loss}，而直接猜也有 {guess_loss}。",
  "diagnosis.vanishing.title": "梯度消失。",
  "diagnosis.vanishing.text":
    "输出层的梯度为 {last_gradient_rms}，传到{layer} 只剩 {gradient_rms}，靠前的层几乎学不动。",
  "diagnosis.exploding.title": "梯度爆炸。",
  "diagnosis.exploding.text": "{layer} 的梯度均方根：{gradient_rms}。一步更新就会把权重甩得很远。",
  "diagnosis.dead_units.title": "神经元死亡。",
  "diagnosis.dead_units.text":
    "{layer} 有 {share} 的神经元对所有训练样本都不激活，梯度传不到它们。",
  "diagnosis.saturated.title": "神经元饱和。",
  "diagnosis.saturated.text":
    "{layer} 有 {share} 的激活值落在曲线两端的平坦处，那里的斜率几乎为 0。",
  "diagnosis.symmetric.title": "神经元完全对称。",
  "diagnosis.symmetric.text": "{layer} 的 {units} 个神经元输出完全相同，整层只相当于一个神经元。",
  "action.fix": "试试：{settings}",
  "action.fix.tip": "立即做出这处改动。没有改动的对照会继续训练，以虚线画出。",
  "action.fix_restart": "试试：{settings}",
  "action.fix_restart.tip": "带着这处改动从头训练。出问题的那次训练以虚线保留，供对比。",
  "health.fitted.title": "已一次拟合完成。",
  "health.fitted.text": "经典模型没有可观看的训练过程。在“模型”中改一个设置即可重新拟合。",
  "health.not_converged.title": "拟合没有收敛。",
  "health.not_converged.text":
    "求解器达到迭代上限后停止，因此这还不是最优的模型。请标准化输入或减小 C。",
  "health.stopped_early.title": "已恢复到最好的权重。",
  "health.stopped_early.text":
    "留出样本在第 {best} 步表现最好。训练在第 {step} 步结束，早停已恢复那时的权重。",
  "health.giveaway.title": "“{column}”泄露了答案。",
  "health.giveaway.text":
    "仅凭这一列就几乎能完美预测目标。如果真正预测时还不知道它，这些得分就是虚高的。",
  "action.leave_out": "排除这一列",
  "action.leave_out.tip": "去掉这一列重新训练。",
  "health.rare.title": "样本不平衡时，准确率可能误导人。",
  "health.rare.two":
    "准确率为 {accuracy}，平衡准确率为 {balanced}：它找出了 {recall} 的“{label}”样本。",
  "health.rare.many": "准确率为 {accuracy}；各类别同等计分的平衡准确率为 {balanced}。",
  "action.threshold": "试试：阈值 {threshold}",
  "action.threshold.tip":
    "即正类在训练集中的占比。概率可靠时，它能给出最高的平衡准确率；过拟合的模型获益较少。",
};
