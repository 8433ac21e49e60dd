<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>Discern</name>
    <message>
      <source>0.97 in size</source>
      <translation>绝对值 0.97</translation>
    </message>
    <message>
      <source>A certain rule has no exception in this table; a possible one has some.</source>
      <translation>确定性规则在此表中没有例外；可能性规则存在例外。</translation>
    </message>
    <message>
      <source>A core column is in every exact reduct: some rows can be told apart by it alone.</source>
      <translation>核属性出现在每个精确约简中：有些行只能靠它来区分。</translation>
    </message>
    <message>
      <source>A correlation needs three tables, and {count} could be used ({cause}).</source>
      <translation>计算相关性至少需要三张表，但可用的只有 {count} 张（{cause}）。</translation>
    </message>
    <message>
      <source>A correlation needs three tables, and {count} could be used.</source>
      <translation>计算相关性至少需要三张表，但可用的只有 {count} 张。</translation>
    </message>
    <message>
      <source>A forecast of accuracy, most likely {expected:.0%}, from all {rows}. Guessing means always naming the largest class.</source>
      <translation>根据全部 {rows}预估，准确率最可能为 {expected:.0%}。盲猜是指总是选择最大的类别。</translation>
    </message>
    <message>
      <source>A forecast of accuracy, most likely {expected:.0%}, from {measured:,} of {rows}. Guessing means always naming the largest class.</source>
      <translation>根据 {rows}中的 {measured:,} 行预估，准确率最可能为 {expected:.0%}。盲猜是指总是选择最大的类别。</translation>
    </message>
    <message>
      <source>A quick model gets {accuracy:.1%} of held-out rows right with them and {full_accuracy:.1%} with all. Dependency is {dependency:.3f} against {full_dependency:.3f}.</source>
      <translation>快速模型用这些列的留出准确率为 {accuracy:.1%}，用全部列为 {full_accuracy:.1%}。依赖度分别为 {dependency:.3f} 和 {full_dependency:.3f}。</translation>
    </message>
    <message>
      <source>A quotation mark before {cell} is never closed; the file may be truncated.</source>
      <translation>{cell} 之前的引号未闭合；文件可能不完整。</translation>
    </message>
    <message>
      <source>A row matches when all the conditions hold.</source>
      <translation>所有条件都成立时，该行即与规则匹配。</translation>
    </message>
    <message>
      <source>A row of the file never ends: a quotation mark is probably left open.</source>
      <translation>文件中有一行始终没有结束：可能有引号未闭合。</translation>
    </message>
    <message>
      <source>A simple model is a strong start.</source>
      <translation>简单模型就是很好的起点。</translation>
    </message>
    <message>
      <source>Accuracy</source>
      <translation>准确率</translation>
    </message>
    <message>
      <source>Accuracy against the number of columns</source>
      <translation>准确率与列数的关系</translation>
    </message>
    <message>
      <source>Accuracy by number of columns</source>
      <translation>不同列数下的准确率</translation>
    </message>
    <message>
      <source>Additive model</source>
      <translation>加性模型</translation>
    </message>
    <message>
      <source>All columns</source>
      <translation>全部列</translation>
    </message>
    <message>
      <source>All columns {before:.3f} (blue) → the reduct {after:.3f} (orange)</source>
      <translation>全部列 {before:.3f}（蓝色）→ 约简 {after:.3f}（橙色）</translation>
    </message>
    <message>
      <source>All {count} columns are needed</source>
      <translation>{count} 列全都需要</translation>
    </message>
    <message>
      <source>Also means missing</source>
      <translation>也视为缺失</translation>
    </message>
    <message>
      <source>Alternative reducts</source>
      <translation>备选约简</translation>
    </message>
    <message>
      <source>And class</source>
      <translation>另一类别</translation>
    </message>
    <message>
      <source>And {count:,} more; select a column to see its own.</source>
      <translation>另有 {count:,} 条；选择某列可查看与它相关的提示。</translation>
    </message>
    <message>
      <source>Approximations</source>
      <translation>上下近似</translation>
    </message>
    <message>
      <source>As published, evolution learns only from rows without gaps, and too few have none.</source>
      <translation>按论文方法，进化分类器只学习没有缺失值的行，而这样的行太少。</translation>
    </message>
    <message>
      <source>As published, evolution takes at most {count} columns.</source>
      <translation>按论文方法，进化分类器最多支持 {count} 列。</translation>
    </message>
    <message>
      <source>Asking two quick models</source>
      <translation>正在试用两个快速模型</translation>
    </message>
    <message>
      <source>Attribute overlap</source>
      <translation>属性重叠度</translation>
    </message>
    <message>
      <source>Back to automatic cuts</source>
      <translation>恢复自动断点</translation>
    </message>
    <message>
      <source>Best columns ± standard error</source>
      <translation>最佳列组合 ± 标准误</translation>
    </message>
    <message>
      <source>Blank rows are not counted.</source>
      <translation>空行不计在内。</translation>
    </message>
    <message>
      <source>Boosted extra trees</source>
      <translation>极端随机提升树</translation>
    </message>
    <message>
      <source>Boosted trees</source>
      <translation>梯度提升树</translation>
    </message>
    <message>
      <source>Boosted trees on crosses</source>
      <translation>交叉特征提升树</translation>
    </message>
    <message>
      <source>Boosted trees on ratios</source>
      <translation>比值特征提升树</translation>
    </message>
    <message>
      <source>Boundary complexity</source>
      <translation>边界复杂度</translation>
    </message>
    <message>
      <source>CSV, Excel, OpenDocument, Parquet, SPSS, Stata, ARFF or Orange</source>
      <translation>CSV、Excel、OpenDocument、Parquet、SPSS、Stata、ARFF 或 Orange</translation>
    </message>
    <message>
      <source>Cannot open “{name}”: {cause}.</source>
      <translation>无法打开“{name}”：{cause}。</translation>
    </message>
    <message>
      <source>Cannot save a table as “{name}”; end it in .csv, .xlsx or .parquet.</source>
      <translation>无法将表格保存为“{name}”；文件名须以 .csv、.xlsx 或 .parquet 结尾。</translation>
    </message>
    <message>
      <source>Cannot save to “{path}”: it is not an ordinary file.</source>
      <translation>无法保存到“{path}”：它不是普通文件。</translation>
    </message>
    <message>
      <source>Cannot save “{name}”: the folder “{folder}” is read-only.</source>
      <translation>无法保存“{name}”：文件夹“{folder}”是只读的。</translation>
    </message>
    <message>
      <source>Cannot save “{name}”: there is no folder “{folder}”.</source>
      <translation>无法保存“{name}”：文件夹“{folder}”不存在。</translation>
    </message>
    <message>
      <source>Cannot save “{name}”: {cause}.</source>
      <translation>无法保存“{name}”：{cause}。</translation>
    </message>
    <message>
      <source>Certainly (lower)</source>
      <translation>必然属于（下近似）</translation>
    </message>
    <message>
      <source>Change</source>
      <translation>更改</translation>
    </message>
    <message>
      <source>Change this if letters look garbled.</source>
      <translation>若文字显示为乱码，请更改此项。</translation>
    </message>
    <message>
      <source>Check the suspect rows, or add a column that tells such twins apart.</source>
      <translation>请检查可疑行，或增加一列来区分这些相近的行。</translation>
    </message>
    <message>
      <source>Checking the columns</source>
      <translation>正在检查各列</translation>
    </message>
    <message>
      <source>Choose columns by</source>
      <translation>选列依据</translation>
    </message>
    <message>
      <source>Chosen in</source>
      <translation>入选频率</translation>
    </message>
    <message>
      <source>Class</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>Class (type to change)</source>
      <translation>类别（可输入修改）</translation>
    </message>
    <message>
      <source>Classes</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>Classes overlap in {share:.1%} of the box that the columns span.</source>
      <translation>在各列张成的取值空间中，有 {share:.1%} 存在类别重叠。</translation>
    </message>
    <message>
      <source>Classes that get confused</source>
      <translation>容易混淆的类别</translation>
    </message>
    <message>
      <source>Classes…</source>
      <translation>类别…</translation>
    </message>
    <message>
      <source>Click a point to use that model</source>
      <translation>点击某个点即可使用对应的模型</translation>
    </message>
    <message>
      <source>Clusters</source>
      <translation>聚类数</translation>
    </message>
    <message>
      <source>Column</source>
      <translation>列</translation>
    </message>
    <message>
      <source>Columns</source>
      <translation>列</translation>
    </message>
    <message>
      <source>Compare with the reduct</source>
      <translation>与约简对比</translation>
    </message>
    <message>
      <source>Confidence</source>
      <translation>置信度</translation>
    </message>
    <message>
      <source>Confused classes</source>
      <translation>易混淆的类别</translation>
    </message>
    <message>
      <source>Corrected network</source>
      <translation>森林校正网络</translation>
    </message>
    <message>
      <source>Coverage</source>
      <translation>覆盖度</translation>
    </message>
    <message>
      <source>Crossover</source>
      <translation>交叉概率</translation>
    </message>
    <message>
      <source>Cut numbers by</source>
      <translation>离散化方法</translation>
    </message>
    <message>
      <source>Data</source>
      <translation>数据</translation>
    </message>
    <message>
      <source>Date order</source>
      <translation>日期顺序</translation>
    </message>
    <message>
      <source>Decimal mark</source>
      <translation>小数点符号</translation>
    </message>
    <message>
      <source>Decision tree</source>
      <translation>决策树</translation>
    </message>
    <message>
      <source>Deep boosted trees</source>
      <translation>深层提升树</translation>
    </message>
    <message>
      <source>Deep network</source>
      <translation>深层神经网络</translation>
    </message>
    <message>
      <source>Delimiter</source>
      <translation>分隔符</translation>
    </message>
    <message>
      <source>Dependency</source>
      <translation>依赖度</translation>
    </message>
    <message>
      <source>Dependency against the number of columns</source>
      <translation>依赖度与列数的关系</translation>
    </message>
    <message>
      <source>Difficulty</source>
      <translation>难度</translation>
    </message>
    <message>
      <source>Discard your own cuts in this column.</source>
      <translation>放弃您在此列设置的断点。</translation>
    </message>
    <message>
      <source>Discern hit an unexpected error ({summary}).</source>
      <translation>Discern 遇到意外错误（{summary}）。</translation>
    </message>
    <message>
      <source>Discern hit an unexpected error ({summary}); the details are in {log}.</source>
      <translation>Discern 遇到意外错误（{summary}）；详情见 {log}。</translation>
    </message>
    <message>
      <source>Discern looks for the fewest columns that predict as well as all of them.</source>
      <translation>Discern 会寻找尽可能少的列，使预测效果与使用全部列相当。</translation>
    </message>
    <message>
      <source>Discern measures how the classes mix, and forecasts the accuracy within reach.</source>
      <translation>Discern 会度量各类别的混杂程度，并预估可达到的准确率。</translation>
    </message>
    <message>
      <source>Discern ran out of memory; close other programs or use fewer rows or columns.</source>
      <translation>Discern 内存不足；请关闭其他程序，或减少行数或列数。</translation>
    </message>
    <message>
      <source>Do not learn from this column.</source>
      <translation>不使用此列进行学习。</translation>
    </message>
    <message>
      <source>Drag a cut to move it. Double-click to add one, or on a cut to remove it.</source>
      <translation>拖动断点可移动它。双击可添加断点，双击已有断点可将其删除。</translation>
    </message>
    <message>
      <source>Drop a table here</source>
      <translation>将表格拖放到此处</translation>
    </message>
    <message>
      <source>Dropping columns that are only noise may help; see Reduce.</source>
      <translation>去掉纯属噪声的列可能有帮助，参见“约简”。</translation>
    </message>
    <message>
      <source>Each range becomes a class, with about as many rows as the others.</source>
      <translation>每段成为一个类别，各段行数大致相同。</translation>
    </message>
    <message>
      <source>Each value is an interval of its own, so there is nothing to cut.</source>
      <translation>每个值自成一个区间，无需划分。</translation>
    </message>
    <message>
      <source>Easy</source>
      <translation>容易</translation>
    </message>
    <message>
      <source>Encoding</source>
      <translation>编码</translation>
    </message>
    <message>
      <source>Ensemble</source>
      <translation>集成模型</translation>
    </message>
    <message>
      <source>Error (%)</source>
      <translation>错误率（%）</translation>
    </message>
    <message>
      <source>Errors by generation</source>
      <translation>各代的错误率</translation>
    </message>
    <message>
      <source>Every input column is barred, so there can be no reduct.</source>
      <translation>所有输入列都已被排除，无法求出约简。</translation>
    </message>
    <message>
      <source>Evidence</source>
      <translation>依据</translation>
    </message>
    <message>
      <source>Evolution</source>
      <translation>进化分类器</translation>
    </message>
    <message>
      <source>Expect many unsure predictions; use the probabilities, not just the class.</source>
      <translation>许多预测会把握不大；请参考概率，不要只看类别。</translation>
    </message>
    <message>
      <source>Expert settings</source>
      <translation>高级设置</translation>
    </message>
    <message>
      <source>Export rules</source>
      <translation>导出决策规则</translation>
    </message>
    <message>
      <source>Export the prototypes</source>
      <translation>导出原型</translation>
    </message>
    <message>
      <source>Export the suspect rows</source>
      <translation>导出可疑行</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>导出…</translation>
    </message>
    <message>
      <source>Extra trees</source>
      <translation>极端随机树</translation>
    </message>
    <message>
      <source>Feature-space uncertainty</source>
      <translation>特征空间不确定性</translation>
    </message>
    <message>
      <source>Files that you open will be listed here.</source>
      <translation>您打开过的文件会列在这里。</translation>
    </message>
    <message>
      <source>Find the columns</source>
      <translation>查找关键列</translation>
    </message>
    <message>
      <source>Finding the columns that matter</source>
      <translation>正在查找关键列</translation>
    </message>
    <message>
      <source>For a dropped column, the kept one that carries most of its information.</source>
      <translation>对于被去除的列，指包含其信息最多的那个保留列。</translation>
    </message>
    <message>
      <source>Forest alone</source>
      <translation>仅随机森林</translation>
    </message>
    <message>
      <source>Forest with small leaves</source>
      <translation>小叶节点随机森林</translation>
    </message>
    <message>
      <source>Found {rows} with too few cells, the first being {first}; the last cells count as missing.</source>
      <translation>有 {rows}的单元格不足，首个为{first}；末尾的单元格按缺失处理。</translation>
    </message>
    <message>
      <source>From most useful to least.</source>
      <translation>按作用从大到小排列。</translation>
    </message>
    <message>
      <source>From {low} to {high}</source>
      <translation>从 {low} 到 {high}</translation>
    </message>
    <message>
      <source>From {low} to {high}, mean {mean}</source>
      <translation>从 {low} 到 {high}，平均 {mean}</translation>
    </message>
    <message>
      <source>Generation</source>
      <translation>代数</translation>
    </message>
    <message>
      <source>Generations</source>
      <translation>进化代数</translation>
    </message>
    <message>
      <source>Go back to this step's defaults.</source>
      <translation>恢复此步骤的默认设置。</translation>
    </message>
    <message>
      <source>Guessing by class sizes</source>
      <translation>按类别大小盲猜</translation>
    </message>
    <message>
      <source>Hard</source>
      <translation>困难</translation>
    </message>
    <message>
      <source>Harder than {share:.0%} of reference tables (grey)</source>
      <translation>难于 {share:.0%} 的参照表（灰色）</translation>
    </message>
    <message>
      <source>Header row</source>
      <translation>表头行</translation>
    </message>
    <message>
      <source>Held-out accuracy (%)</source>
      <translation>留出准确率（%）</translation>
    </message>
    <message>
      <source>Held-out error (%)</source>
      <translation>留出错误率（%）</translation>
    </message>
    <message>
      <source>Held-out rows</source>
      <translation>留出行</translation>
    </message>
    <message>
      <source>Histogram by class</source>
      <translation>按类别的直方图</translation>
    </message>
    <message>
      <source>How many intervals each number is cut into.</source>
      <translation>每个数值列划分为多少个区间。</translation>
    </message>
    <message>
      <source>How numbers are cut into intervals.</source>
      <translation>将数值划分为区间的方法。</translation>
    </message>
    <message>
      <source>How often the column is chosen when the reduct is found afresh in each fold.</source>
      <translation>在每一折中重新求约简时，该列入选的频率。</translation>
    </message>
    <message>
      <source>How sharply the reduct marks out each class</source>
      <translation>约简对各类别的刻画精度</translation>
    </message>
    <message>
      <source>How this column's cells are read.</source>
      <translation>此列单元格的读取方式。</translation>
    </message>
    <message>
      <source>How to read a date such as 01/02/03.</source>
      <translation>如何解读 01/02/03 这样的日期。</translation>
    </message>
    <message>
      <source>If</source>
      <translation>如果</translation>
    </message>
    <message>
      <source>If the forecast is higher, trees and networks will earn their time.</source>
      <translation>若预估准确率更高，就值得花时间训练树模型和神经网络。</translation>
    </message>
    <message>
      <source>Ignoring labels, rows are {share:.0%} undecided between clusters.</source>
      <translation>不考虑标签时，各行在簇之间的归属模糊度为 {share:.0%}。</translation>
    </message>
    <message>
      <source>Import settings</source>
      <translation>导入设置</translation>
    </message>
    <message>
      <source>In “{name}”, spellings that differ only slightly count as one, such as “{rare}” and {usual}.</source>
      <translation>在“{name}”中，仅有细微差别的写法视为同一个值，例如“{rare}”和{usual}。</translation>
    </message>
    <message>
      <source>In “{name}”, the mark in {cell} could set off thousands or decimals; choose the decimal mark (--decimal point or comma).</source>
      <translation>在“{name}”中，{cell}里的符号可能是千位分隔符，也可能是小数点；请选择小数点符号 (--decimal point or comma)。</translation>
    </message>
    <message>
      <source>In “{name}”, {cell} could have the day or the month first; choose the date order (--date-order dmy or mdy).</source>
      <translation>在“{name}”中，{cell}可能是日在前，也可能是月在前；请选择日期顺序 (--date-order dmy or mdy)。</translation>
    </message>
    <message>
      <source>Inconsistency</source>
      <translation>不一致性</translation>
    </message>
    <message>
      <source>Intervals</source>
      <translation>区间</translation>
    </message>
    <message>
      <source>Keep or drop this column, whatever the search finds.</source>
      <translation>无论搜索结果如何，都保留或排除此列。</translation>
    </message>
    <message>
      <source>Keep rows that look like notes or totals.</source>
      <translation>保留看起来像备注或合计的行。</translation>
    </message>
    <message>
      <source>Kept, but too rare to learn or score well: {classes}.</source>
      <translation>以下类别已保留，但行数太少，难以可靠地学习或评估：{classes}。</translation>
    </message>
    <message>
      <source>Kernel model</source>
      <translation>核方法模型</translation>
    </message>
    <message>
      <source>Kind</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>LightGBM</source>
      <translation>LightGBM</translation>
    </message>
    <message>
      <source>Linear model</source>
      <translation>线性模型</translation>
    </message>
    <message>
      <source>Linear separability</source>
      <translation>线性可分度</translation>
    </message>
    <message>
      <source>Looking for</source>
      <translation>关注类别</translation>
    </message>
    <message>
      <source>Looking for repeated rows</source>
      <translation>正在查找重复行</translation>
    </message>
    <message>
      <source>Many columns alone bring this near 0, so see each column's overlap.</source>
      <translation>列数一多，此值就会接近 0，因此请查看各列的重叠度。</translation>
    </message>
    <message>
      <source>Map</source>
      <translation>分布图</translation>
    </message>
    <message>
      <source>Map of the rows</source>
      <translation>各行的分布图</translation>
    </message>
    <message>
      <source>Mark boundary (○) and inconsistent (×) rows</source>
      <translation>标出边界行（○）和不一致行（×）</translation>
    </message>
    <message>
      <source>Mean</source>
      <translation>平均</translation>
    </message>
    <message>
      <source>Measure</source>
      <translation>度量</translation>
    </message>
    <message>
      <source>Measure again on the columns that Reduce keeps.</source>
      <translation>用“约简”保留的列重新度量。</translation>
    </message>
    <message>
      <source>Measure how hard the problem is.</source>
      <translation>度量问题的难度。</translation>
    </message>
    <message>
      <source>Measures</source>
      <translation>度量指标</translation>
    </message>
    <message>
      <source>Measuring dependency</source>
      <translation>正在计算依赖度</translation>
    </message>
    <message>
      <source>Measuring how hard the problem is</source>
      <translation>正在度量问题的难度</translation>
    </message>
    <message>
      <source>Measuring how the classes mix</source>
      <translation>正在度量各类别的混杂程度</translation>
    </message>
    <message>
      <source>Measuring the reduct</source>
      <translation>正在度量约简</translation>
    </message>
    <message>
      <source>Merge or leave out values.</source>
      <translation>合并或排除某些取值。</translation>
    </message>
    <message>
      <source>Missing</source>
      <translation>缺失</translation>
    </message>
    <message>
      <source>Mixed up</source>
      <translation>混淆比例</translation>
    </message>
    <message>
      <source>Models are scored on rows later in “{name}” than they saw.</source>
      <translation>模型只在“{name}”晚于训练数据的行上评估。</translation>
    </message>
    <message>
      <source>Models are scored on rows later in “{name}” than they saw; {rows} without it will not be scored.</source>
      <translation>模型只在“{name}”晚于训练数据的行上评估；缺少该值的 {rows}不参与评估。</translation>
    </message>
    <message>
      <source>Moderate</source>
      <translation>中等</translation>
    </message>
    <message>
      <source>Most predictions will be confident.</source>
      <translation>大多数预测会很有把握。</translation>
    </message>
    <message>
      <source>Most rows have a value of “{target}” to themselves, so it is not a set of classes.</source>
      <translation>大多数行的“{target}”取值各不相同，因此它不是一组类别。</translation>
    </message>
    <message>
      <source>Mostly {column}</source>
      <translation>主要反映 {column}</translation>
    </message>
    <message>
      <source>Mostly {first} and {second}</source>
      <translation>主要反映 {first} 和 {second}</translation>
    </message>
    <message>
      <source>Mutation</source>
      <translation>变异概率</translation>
    </message>
    <message>
      <source>Nearest neighbours</source>
      <translation>最近邻</translation>
    </message>
    <message>
      <source>Neighbourhoods are {share:.0%} as mixed as they could be.</source>
      <translation>邻域的混杂程度为最大值的 {share:.0%}。</translation>
    </message>
    <message>
      <source>Network</source>
      <translation>神经网络</translation>
    </message>
    <message>
      <source>Network alone</source>
      <translation>仅神经网络</translation>
    </message>
    <message>
      <source>Network on curves</source>
      <translation>曲线特征神经网络</translation>
    </message>
    <message>
      <source>No column correlates with another by more than {least}; lower the filter or turn it off (--correlation).</source>
      <translation>没有哪两列的相关系数超过 {least}；请降低筛选阈值或关闭筛选 (--correlation)。</translation>
    </message>
    <message>
      <source>No column is left to predict “{target}” from.</source>
      <translation>没有可用于预测“{target}”的列了。</translation>
    </message>
    <message>
      <source>No column is left to predict “{target}” from; restore one (--input) of those set aside: {columns}.</source>
      <translation>没有可用于预测“{target}”的列了；请从已搁置的列中恢复一列 (--input)：{columns}。</translation>
    </message>
    <message>
      <source>No other reduct was found</source>
      <translation>未找到其他约简</translation>
    </message>
    <message>
      <source>No row looks mislabelled</source>
      <translation>没有发现疑似标错的行</translation>
    </message>
    <message>
      <source>No rule holds beyond chance</source>
      <translation>没有显著优于随机水平的规则</translation>
    </message>
    <message>
      <source>No single column parts the classes; it will take several together.</source>
      <translation>没有哪一列能单独分开各类别，需要多列结合。</translation>
    </message>
    <message>
      <source>No table is open</source>
      <translation>尚未打开表格</translation>
    </message>
    <message>
      <source>No values</source>
      <translation>没有值</translation>
    </message>
    <message>
      <source>Not used for training: {rows} that you left out.</source>
      <translation>未用于训练：您排除的 {rows}。</translation>
    </message>
    <message>
      <source>Not used for training: {rows} with no “{name}”.</source>
      <translation>未用于训练：缺少“{name}”的 {rows}。</translation>
    </message>
    <message>
      <source>Number of columns</source>
      <translation>列数</translation>
    </message>
    <message>
      <source>Of that class</source>
      <translation>其中属于该类</translation>
    </message>
    <message>
      <source>Only one column can give the time order, not {names}.</source>
      <translation>时间顺序只能由一列决定，不能同时使用 {names}。</translation>
    </message>
    <message>
      <source>Open a table from the File menu, or drop one here.</source>
      <translation>请从“文件”菜单打开表格，或将表格拖放到此处。</translation>
    </message>
    <message>
      <source>Open a table or a saved project.</source>
      <translation>打开表格或已保存的项目。</translation>
    </message>
    <message>
      <source>Open a table, pick the column to predict, and press Run.</source>
      <translation>打开表格，选择要预测的列，然后点击“运行”。</translation>
    </message>
    <message>
      <source>Open this sample table.</source>
      <translation>打开此示例表格。</translation>
    </message>
    <message>
      <source>Opening…</source>
      <translation>正在打开…</translation>
    </message>
    <message>
      <source>Open…</source>
      <translation>打开…</translation>
    </message>
    <message>
      <source>Other reducts</source>
      <translation>其他约简</translation>
    </message>
    <message>
      <source>Otherwise Run uses the reduct only when that is shown to cost nothing.</source>
      <translation>若不勾选，“运行”只在确认约简不影响效果时才使用它。</translation>
    </message>
    <message>
      <source>Output uncertainty</source>
      <translation>输出不确定性</translation>
    </message>
    <message>
      <source>Overlap</source>
      <translation>重叠度</translation>
    </message>
    <message>
      <source>Pareto front</source>
      <translation>Pareto 前沿</translation>
    </message>
    <message>
      <source>Paste from a spreadsheet</source>
      <translation>从电子表格粘贴</translation>
    </message>
    <message>
      <source>Pin or bar the selected column</source>
      <translation>固定保留或排除所选列</translation>
    </message>
    <message>
      <source>Plain network</source>
      <translation>普通神经网络</translation>
    </message>
    <message>
      <source>Population</source>
      <translation>种群规模</translation>
    </message>
    <message>
      <source>Possibly (upper)</source>
      <translation>可能属于（上近似）</translation>
    </message>
    <message>
      <source>Predict</source>
      <translation>预测</translation>
    </message>
    <message>
      <source>Predict whether the value is low, middling or high.</source>
      <translation>预测取值属于低、中、高哪一段。</translation>
    </message>
    <message>
      <source>Prototype</source>
      <translation>原型</translation>
    </message>
    <message>
      <source>Prototypes</source>
      <translation>原型</translation>
    </message>
    <message>
      <source>Published</source>
      <translation>论文值</translation>
    </message>
    <message>
      <source>Quick boosted trees</source>
      <translation>快速提升树</translation>
    </message>
    <message>
      <source>Random forest</source>
      <translation>随机森林</translation>
    </message>
    <message>
      <source>Read notes and totals as data</source>
      <translation>将备注和合计作为数据读取</translation>
    </message>
    <message>
      <source>Read the cells that you copied, with their headings.</source>
      <translation>读取您复制的单元格（含表头）。</translation>
    </message>
    <message>
      <source>Read the sheet “{name}”; the workbook also has {others} (--sheet).</source>
      <translation>已读取工作表“{name}”；工作簿中还有 {others} (--sheet)。</translation>
    </message>
    <message>
      <source>Read “{name}”; the archive also has {others} (--sheet).</source>
      <translation>已读取“{name}”；压缩包中还有 {others} (--sheet)。</translation>
    </message>
    <message>
      <source>Reading {name}</source>
      <translation>正在读取 {name}</translation>
    </message>
    <message>
      <source>Recent files</source>
      <translation>最近的文件</translation>
    </message>
    <message>
      <source>Reduce</source>
      <translation>约简</translation>
    </message>
    <message>
      <source>Reset the settings</source>
      <translation>重置设置</translation>
    </message>
    <message>
      <source>Restore</source>
      <translation>恢复</translation>
    </message>
    <message>
      <source>Role</source>
      <translation>角色</translation>
    </message>
    <message>
      <source>Row {row} ({text}) has {count} cells where the others have {usual}; a value may hold the delimiter without quotation marks.</source>
      <translation>第 {row} 行（{text}）有 {count} 个单元格，而其他行有 {usual} 个；可能有值包含分隔符却未加引号。</translation>
    </message>
    <message>
      <source>Rows</source>
      <translation>行数</translation>
    </message>
    <message>
      <source>Rows of one group stay on one side of every split. With a time order, models are scored only on later rows than they learned from.</source>
      <translation>每次划分时，同一组的行都留在同一侧。指定时间顺序后，模型只在晚于训练数据的行上评估。</translation>
    </message>
    <message>
      <source>Rows that match the rule</source>
      <translation>与规则匹配的行</translation>
    </message>
    <message>
      <source>Rows with the same “{name}” stay on the same side of every split.</source>
      <translation>每次划分时，“{name}”相同的行都留在同一侧。</translation>
    </message>
    <message>
      <source>Rules</source>
      <translation>决策规则</translation>
    </message>
    <message>
      <source>Runs</source>
      <translation>运行次数</translation>
    </message>
    <message>
      <source>Same as the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>Save every prototype to a file.</source>
      <translation>将全部原型保存到文件。</translation>
    </message>
    <message>
      <source>Save the rules to a file.</source>
      <translation>将决策规则保存到文件。</translation>
    </message>
    <message>
      <source>Save the suspect rows to a file.</source>
      <translation>将可疑行保存到文件。</translation>
    </message>
    <message>
      <source>Saving</source>
      <translation>正在保存</translation>
    </message>
    <message>
      <source>Search for a reduct.</source>
      <translation>搜索约简。</translation>
    </message>
    <message>
      <source>Searching for reducts</source>
      <translation>正在搜索约简</translation>
    </message>
    <message>
      <source>Separate several with semicolons.</source>
      <translation>多个值请用分号分隔。</translation>
    </message>
    <message>
      <source>Set aside</source>
      <translation>搁置</translation>
    </message>
    <message>
      <source>Set aside “{name}”: {reason}.</source>
      <translation>已搁置“{name}”：{reason}。</translation>
    </message>
    <message>
      <source>Set aside: {reason}</source>
      <translation>已搁置：{reason}</translation>
    </message>
    <message>
      <source>Shallow boosted trees</source>
      <translation>浅层提升树</translation>
    </message>
    <message>
      <source>Share of rows</source>
      <translation>行数占比</translation>
    </message>
    <message>
      <source>Share of rows whose intervals settle their class</source>
      <translation>由所在区间即可确定类别的行所占比例</translation>
    </message>
    <message>
      <source>Sharpness</source>
      <translation>近似精度</translation>
    </message>
    <message>
      <source>Sheet</source>
      <translation>工作表</translation>
    </message>
    <message>
      <source>Show or hide how intervals and columns are chosen.</source>
      <translation>显示或隐藏区间和列的选择方式。</translation>
    </message>
    <message>
      <source>Show or hide how the file is read.</source>
      <translation>显示或隐藏文件的读取方式。</translation>
    </message>
    <message>
      <source>Show the import settings.</source>
      <translation>显示导入设置。</translation>
    </message>
    <message>
      <source>Show the rows that lie among another class.</source>
      <translation>显示落在其他类别之中的行。</translation>
    </message>
    <message>
      <source>Significance</source>
      <translation>重要度</translation>
    </message>
    <message>
      <source>Similar rows lie together</source>
      <translation>相似的行彼此靠近</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>列数</translation>
    </message>
    <message>
      <source>Skipped {lines} of titles, notes or totals: {examples}.</source>
      <translation>已跳过 {lines}标题、备注或合计：{examples}。</translation>
    </message>
    <message>
      <source>Split into ranges of equal size</source>
      <translation>分为行数相等的若干段</translation>
    </message>
    <message>
      <source>Split into three ranges</source>
      <translation>分为三段</translation>
    </message>
    <message>
      <source>Stand-in</source>
      <translation>替代列</translation>
    </message>
    <message>
      <source>Straight boundaries get {share:.1%} of held-out rows right.</source>
      <translation>线性边界能正确分类 {share:.1%} 的留出行。</translation>
    </message>
    <message>
      <source>Studied {done} of {count} tables</source>
      <translation>已分析 {done} 张表，共 {count} 张</translation>
    </message>
    <message>
      <source>Summed distance to the centres</source>
      <translation>到各中心的距离之和</translation>
    </message>
    <message>
      <source>Support</source>
      <translation>支持数</translation>
    </message>
    <message>
      <source>Support vectors</source>
      <translation>支持向量机</translation>
    </message>
    <message>
      <source>Suspect rows</source>
      <translation>可疑行</translation>
    </message>
    <message>
      <source>Testing columns on held-out rows</source>
      <translation>正在用留出行检验各列</translation>
    </message>
    <message>
      <source>The ARFF file is damaged or truncated at row {row}.</source>
      <translation>ARFF 文件在第 {row} 行损坏或被截断。</translation>
    </message>
    <message>
      <source>The ARFF file is damaged or truncated: some row lacks its {count} values.</source>
      <translation>ARFF 文件已损坏或不完整：有的行不足 {count} 个值。</translation>
    </message>
    <message>
      <source>The ARFF file is truncated: it lacks its attributes or its data.</source>
      <translation>ARFF 文件不完整：缺少属性或数据。</translation>
    </message>
    <message>
      <source>The Parquet file is damaged, truncated or encrypted.</source>
      <translation>Parquet 文件已损坏、不完整或已加密。</translation>
    </message>
    <message>
      <source>The archive holds no table in a format that Discern reads.</source>
      <translation>压缩包中没有 Discern 能读取的表格。</translation>
    </message>
    <message>
      <source>The archive is damaged, or packed in an unusual way.</source>
      <translation>压缩包已损坏，或使用了不常见的压缩方式。</translation>
    </message>
    <message>
      <source>The archive is password-protected; unpack it first.</source>
      <translation>压缩包有密码保护；请先解压。</translation>
    </message>
    <message>
      <source>The character between cells.</source>
      <translation>单元格之间的分隔字符。</translation>
    </message>
    <message>
      <source>The class that the rule votes for.</source>
      <translation>该规则投票支持的类别。</translation>
    </message>
    <message>
      <source>The classes keep to their own regions.</source>
      <translation>各类别分布在各自的区域内。</translation>
    </message>
    <message>
      <source>The column to predict.</source>
      <translation>要预测的列。</translation>
    </message>
    <message>
      <source>The dependency lost without it: from the reduct if it is kept, else from all columns.</source>
      <translation>去掉该列后损失的依赖度：保留的列相对于约简计算，其余相对于全部列计算。</translation>
    </message>
    <message>
      <source>The dependency that may be lost; 0 is exact.</source>
      <translation>允许损失的依赖度；0 表示精确约简。</translation>
    </message>
    <message>
      <source>The file holds binary data, not a table in a format that Discern reads.</source>
      <translation>该文件是二进制数据，不是 Discern 能读取的表格。</translation>
    </message>
    <message>
      <source>The file is a document (HTML, XML, JSON or PDF), not a table.</source>
      <translation>该文件是文档（HTML、XML、JSON 或 PDF），不是表格。</translation>
    </message>
    <message>
      <source>The file is an archive of archives; unpack it first.</source>
      <translation>该压缩包内还有压缩包；请先解压。</translation>
    </message>
    <message>
      <source>The file is damaged or truncated: it cannot be unpacked.</source>
      <translation>文件已损坏或不完整，无法解压。</translation>
    </message>
    <message>
      <source>The file is empty.</source>
      <translation>文件为空。</translation>
    </message>
    <message>
      <source>The file is not valid {encoding} text: it is damaged, or needs another encoding (--encoding).</source>
      <translation>该文件不是有效的 {encoding} 文本：文件已损坏，或需要换一种编码 (--encoding)。</translation>
    </message>
    <message>
      <source>The file is over the limit of {size} GB, unpacked.</source>
      <translation>文件解压后超过了 {size} GB 的上限。</translation>
    </message>
    <message>
      <source>The file looks truncated: it ends in the middle of its last row.</source>
      <translation>文件似乎不完整：最后一行中途结束。</translation>
    </message>
    <message>
      <source>The header cannot be row {row}: the table is shorter.</source>
      <translation>表头不能设在第 {row} 行：表格没有这么多行。</translation>
    </message>
    <message>
      <source>The labels agree with the columns.</source>
      <translation>标签与各列的取值相符。</translation>
    </message>
    <message>
      <source>The number of ranges must be from 2 to {most}.</source>
      <translation>分段数必须在 2 到 {most} 之间。</translation>
    </message>
    <message>
      <source>The positive class, for F1.</source>
      <translation>正类，用于计算 F1。</translation>
    </message>
    <message>
      <source>The reduct</source>
      <translation>约简</translation>
    </message>
    <message>
      <source>The rows fall into natural groups.</source>
      <translation>各行自然地聚成若干组。</translation>
    </message>
    <message>
      <source>The rows that match and are of this class.</source>
      <translation>与规则匹配且属于该类别的行数。</translation>
    </message>
    <message>
      <source>The share of matching rows that are of this class. Counted on the rows learned from.</source>
      <translation>匹配的行中属于该类别的比例，按训练所用的行统计。</translation>
    </message>
    <message>
      <source>The share of this class's rows that match.</source>
      <translation>该类别的行中与规则匹配的比例。</translation>
    </message>
    <message>
      <source>The sheet or table to read.</source>
      <translation>要读取的工作表或表格。</translation>
    </message>
    <message>
      <source>The strength of the rule's vote, in log-odds.</source>
      <translation>规则投票的强度，以对数几率表示。</translation>
    </message>
    <message>
      <source>The table</source>
      <translation>表格</translation>
    </message>
    <message>
      <source>The table has a header but no rows of data.</source>
      <translation>表格只有表头，没有数据行。</translation>
    </message>
    <message>
      <source>The table has no header row, so its {count} columns cannot be matched to the {trained} that the model was trained on.</source>
      <translation>表格没有表头，因此无法将其 {count} 列与训练模型时的 {trained} 列对应起来。</translation>
    </message>
    <message>
      <source>The table has no rows of data.</source>
      <translation>表格没有数据行。</translation>
    </message>
    <message>
      <source>The table has {count} cells, over the limit of {limit}.</source>
      <translation>表格有 {count} 个单元格，超过了 {limit} 个的上限。</translation>
    </message>
    <message>
      <source>The table has {count} columns, over the limit of {limit}.</source>
      <translation>表格有 {count} 列，超过了 {limit} 列的上限。</translation>
    </message>
    <message>
      <source>The table has {count} rows, over the limit of {limit}.</source>
      <translation>表格有 {count} 行，超过了 {limit} 行的上限。</translation>
    </message>
    <message>
      <source>The table is empty.</source>
      <translation>表格为空。</translation>
    </message>
    <message>
      <source>The table is too large for an Excel sheet; save it as .csv or .parquet.</source>
      <translation>表格太大，Excel 工作表容纳不下；请保存为 .csv 或 .parquet。</translation>
    </message>
    <message>
      <source>The workbook is damaged, truncated or password-protected.</source>
      <translation>工作簿已损坏、不完整或有密码保护。</translation>
    </message>
    <message>
      <source>The workbook is empty.</source>
      <translation>工作簿为空。</translation>
    </message>
    <message>
      <source>The workbook is password-protected; save a copy without a password.</source>
      <translation>工作簿有密码保护；请另存一份不带密码的副本。</translation>
    </message>
    <message>
      <source>The {program} file is damaged, truncated or password-protected.</source>
      <translation>{program} 文件已损坏、不完整或有密码保护。</translation>
    </message>
    <message>
      <source>Then</source>
      <translation>那么</translation>
    </message>
    <message>
      <source>There are no natural groups; with many columns that is usual, and harmless.</source>
      <translation>没有自然的分组；列数较多时这很常见，并无妨碍。</translation>
    </message>
    <message>
      <source>There are too few rows: {count} have a label, and {needed} are needed.</source>
      <translation>行数太少：有标签的只有 {count} 行，至少需要 {needed} 行。</translation>
    </message>
    <message>
      <source>There is no text encoding called “{name}”.</source>
      <translation>没有名为“{name}”的文本编码。</translation>
    </message>
    <message>
      <source>There is no {noun} “{name}”; the choices are {choices}.</source>
      <translation>找不到{noun}“{name}”；可选的有{choices}。</translation>
    </message>
    <message>
      <source>There is only one column</source>
      <translation>只有一列</translation>
    </message>
    <message>
      <source>Tolerance</source>
      <translation>容差</translation>
    </message>
    <message>
      <source>Train on these columns only</source>
      <translation>只用这些列训练</translation>
    </message>
    <message>
      <source>Training error (%)</source>
      <translation>训练错误率（%）</translation>
    </message>
    <message>
      <source>Training rows</source>
      <translation>训练行</translation>
    </message>
    <message>
      <source>Training the referee</source>
      <translation>正在训练裁判模型</translation>
    </message>
    <message>
      <source>Try a sample</source>
      <translation>试用示例</translation>
    </message>
    <message>
      <source>Typical cases</source>
      <translation>典型样例</translation>
    </message>
    <message>
      <source>Untick a value to leave its rows out. Give values the same class to merge them.</source>
      <translation>取消勾选某个值即可排除对应的行。为多个值指定同一类别即可将它们合并。</translation>
    </message>
    <message>
      <source>Use this column as an input.</source>
      <translation>将此列用作输入。</translation>
    </message>
    <message>
      <source>Value</source>
      <translation>值</translation>
    </message>
    <message>
      <source>Values of the target</source>
      <translation>目标列的取值</translation>
    </message>
    <message>
      <source>Verdict</source>
      <translation>结论</translation>
    </message>
    <message>
      <source>Very hard</source>
      <translation>非常困难</translation>
    </message>
    <message>
      <source>Views of the difficulty</source>
      <translation>难度视图</translation>
    </message>
    <message>
      <source>Views of the reduct</source>
      <translation>约简视图</translation>
    </message>
    <message>
      <source>Weight</source>
      <translation>权重</translation>
    </message>
    <message>
      <source>What the kept columns must preserve.</source>
      <translation>保留的列必须保持的指标。</translation>
    </message>
    <message>
      <source>Where each column's classes overlap</source>
      <translation>各列上的类别重叠程度</translation>
    </message>
    <message>
      <source>Whether a half is written 0.5 or 0,5.</source>
      <translation>二分之一写作 0.5 还是 0,5。</translation>
    </message>
    <message>
      <source>Wide network</source>
      <translation>宽层神经网络</translation>
    </message>
    <message>
      <source>Working out each column's kind</source>
      <translation>正在识别各列的类型</translation>
    </message>
    <message>
      <source>Worth knowing</source>
      <translation>值得注意</translation>
    </message>
    <message>
      <source>about 0.7 in size</source>
      <translation>绝对值约 0.7</translation>
    </message>
    <message>
      <source>about −0.7</source>
      <translation>约 −0.7</translation>
    </message>
    <message>
      <source>always keep</source>
      <translation>始终保留</translation>
    </message>
    <message>
      <source>any value</source>
      <translation>任意值</translation>
    </message>
    <message>
      <source>automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>bar-separated</source>
      <translation>竖线分隔</translation>
    </message>
    <message>
      <source>barred</source>
      <translation>已排除</translation>
    </message>
    <message>
      <source>belief in its label</source>
      <translation>原标签的可信度</translation>
    </message>
    <message>
      <source>category</source>
      <translation>类别型</translation>
    </message>
    <message>
      <source>certain</source>
      <translation>确定性</translation>
    </message>
    <message>
      <source>class</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>column</source>
      <translation>列</translation>
    </message>
    <message>
      <source>comma-separated</source>
      <translation>逗号分隔</translation>
    </message>
    <message>
      <source>constant</source>
      <translation>恒定</translation>
    </message>
    <message>
      <source>date</source>
      <translation>日期</translation>
    </message>
    <message>
      <source>dates day first</source>
      <translation>日期为日在前</translation>
    </message>
    <message>
      <source>dates month first</source>
      <translation>日期为月在前</translation>
    </message>
    <message>
      <source>dates year first</source>
      <translation>日期为年在前</translation>
    </message>
    <message>
      <source>decimal commas</source>
      <translation>以逗号作小数点</translation>
    </message>
    <message>
      <source>dependency, backward</source>
      <translation>依赖度（后向消除）</translation>
    </message>
    <message>
      <source>dependency, greedy</source>
      <translation>依赖度（贪心搜索）</translation>
    </message>
    <message>
      <source>do not split</source>
      <translation>不分段</translation>
    </message>
    <message>
      <source>dropped</source>
      <translation>去除</translation>
    </message>
    <message>
      <source>dropped, core</source>
      <translation>去除，核属性</translation>
    </message>
    <message>
      <source>entropy (MDL)</source>
      <translation>信息熵（MDL）</translation>
    </message>
    <message>
      <source>equal frequency</source>
      <translation>等频</translation>
    </message>
    <message>
      <source>equal width</source>
      <translation>等宽</translation>
    </message>
    <message>
      <source>estimate</source>
      <translation>自动估计</translation>
    </message>
    <message>
      <source>group</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>header in row {row}</source>
      <translation>表头在第 {row} 行</translation>
    </message>
    <message>
      <source>held-out accuracy</source>
      <translation>留出准确率</translation>
    </message>
    <message>
      <source>input</source>
      <translation>输入</translation>
    </message>
    <message>
      <source>input column</source>
      <translation>输入列</translation>
    </message>
    <message>
      <source>it has the same value in every row</source>
      <translation>每行的值都相同</translation>
    </message>
    <message>
      <source>it is a row number</source>
      <translation>它是行号</translation>
    </message>
    <message>
      <source>it is almost empty ({share} missing)</source>
      <translation>它几乎为空（缺失 {share}）</translation>
    </message>
    <message>
      <source>it is an identifier: nearly every row has its own value</source>
      <translation>它是标识符，几乎每行的值都不同</translation>
    </message>
    <message>
      <source>it is an identifier: whole numbers that never repeat</source>
      <translation>它是标识符，由互不重复的整数组成</translation>
    </message>
    <message>
      <source>it is empty</source>
      <translation>它是空列</translation>
    </message>
    <message>
      <source>it is filled in for one class of “{target}” and empty for the other</source>
      <translation>它在“{target}”的一个类别中有值，在另一个类别中为空</translation>
    </message>
    <message>
      <source>it is locked by another program, or you lack permission</source>
      <translation>文件被其他程序占用，或您没有权限</translation>
    </message>
    <message>
      <source>it is made from “{target}”</source>
      <translation>它是由“{target}”生成的</translation>
    </message>
    <message>
      <source>it is “{target}” under other names</source>
      <translation>它只是“{target}”的另一种写法</translation>
    </message>
    <message>
      <source>its values are ambiguous</source>
      <translation>其取值有歧义</translation>
    </message>
    <message>
      <source>k-means</source>
      <translation>k 均值</translation>
    </message>
    <message>
      <source>kept</source>
      <translation>保留</translation>
    </message>
    <message>
      <source>kept, core</source>
      <translation>保留，核属性</translation>
    </message>
    <message>
      <source>let the search decide</source>
      <translation>由搜索决定</translation>
    </message>
    <message>
      <source>likely class</source>
      <translation>可能的类别</translation>
    </message>
    <message>
      <source>missing</source>
      <translation>缺失</translation>
    </message>
    <message>
      <source>never keep</source>
      <translation>始终排除</translation>
    </message>
    <message>
      <source>no header</source>
      <translation>无表头</translation>
    </message>
    <message>
      <source>no such file or folder exists</source>
      <translation>文件或文件夹不存在</translation>
    </message>
    <message>
      <source>none</source>
      <translation>无</translation>
    </message>
    <message>
      <source>not known</source>
      <translation>未知</translation>
    </message>
    <message>
      <source>number</source>
      <translation>数值型</translation>
    </message>
    <message>
      <source>pinned</source>
      <translation>固定保留</translation>
    </message>
    <message>
      <source>positive</source>
      <translation>正相关</translation>
    </message>
    <message>
      <source>possible</source>
      <translation>可能性</translation>
    </message>
    <message>
      <source>prototypes</source>
      <translation>原型</translation>
    </message>
    <message>
      <source>rules</source>
      <translation>决策规则</translation>
    </message>
    <message>
      <source>semicolon-separated</source>
      <translation>分号分隔</translation>
    </message>
    <message>
      <source>set aside</source>
      <translation>搁置</translation>
    </message>
    <message>
      <source>sheet</source>
      <translation>工作表</translation>
    </message>
    <message>
      <source>sheet “{name}”</source>
      <translation>工作表“{name}”</translation>
    </message>
    <message>
      <source>space-separated</source>
      <translation>空格分隔</translation>
    </message>
    <message>
      <source>such as -999; unknown</source>
      <translation>例如 -999; 未知</translation>
    </message>
    <message>
      <source>suspect rows</source>
      <translation>可疑行</translation>
    </message>
    <message>
      <source>tab-separated</source>
      <translation>制表符分隔</translation>
    </message>
    <message>
      <source>table in the archive called</source>
      <translation>压缩包内的表格</translation>
    </message>
    <message>
      <source>target</source>
      <translation>目标</translation>
    </message>
    <message>
      <source>text</source>
      <translation>文本</translation>
    </message>
    <message>
      <source>the file marks it as not an input</source>
      <translation>文件标明它不是输入列</translation>
    </message>
    <message>
      <source>time order</source>
      <translation>时间顺序</translation>
    </message>
    <message>
      <source>value of “{name}” called</source>
      <translation>“{name}”的取值</translation>
    </message>
    <message>
      <source>{count:,} set aside</source>
      <translation>已搁置 {count:,} 列</translation>
    </message>
    <message>
      <source>{count} cell</source>
      <translation>{count} 个单元格</translation>
    </message>
    <message>
      <source>{count} cells</source>
      <translation>{count} 个单元格</translation>
    </message>
    <message>
      <source>{count} column</source>
      <translation>{count} 列</translation>
    </message>
    <message>
      <source>{count} columns</source>
      <translation>{count} 列</translation>
    </message>
    <message>
      <source>{count} different value</source>
      <translation>{count} 个不同的值</translation>
    </message>
    <message>
      <source>{count} different values</source>
      <translation>{count} 个不同的值</translation>
    </message>
    <message>
      <source>{count} input</source>
      <translation>{count} 个输入列</translation>
    </message>
    <message>
      <source>{count} inputs</source>
      <translation>{count} 个输入列</translation>
    </message>
    <message>
      <source>{count} line</source>
      <translation>{count} 行</translation>
    </message>
    <message>
      <source>{count} lines</source>
      <translation>{count} 行</translation>
    </message>
    <message>
      <source>{count} model</source>
      <translation>{count} 个模型</translation>
    </message>
    <message>
      <source>{count} models</source>
      <translation>{count} 个模型</translation>
    </message>
    <message>
      <source>{count} others</source>
      <translation>其他 {count} 项</translation>
    </message>
    <message>
      <source>{count} prototype</source>
      <translation>{count} 个原型</translation>
    </message>
    <message>
      <source>{count} prototypes</source>
      <translation>{count} 个原型</translation>
    </message>
    <message>
      <source>{count} row</source>
      <translation>{count} 行</translation>
    </message>
    <message>
      <source>{count} row repeats</source>
      <translation>{count} 行</translation>
    </message>
    <message>
      <source>{count} rows</source>
      <translation>{count} 行</translation>
    </message>
    <message>
      <source>{count} rows repeat</source>
      <translation>{count} 行</translation>
    </message>
    <message>
      <source>{count} rows share their inputs with a row of another class.</source>
      <translation>有 {count} 行的输入与另一类别的某行相同。</translation>
    </message>
    <message>
      <source>{count} rule</source>
      <translation>{count} 条规则</translation>
    </message>
    <message>
      <source>{count} rules</source>
      <translation>{count} 条规则</translation>
    </message>
    <message>
      <source>{family}, {parameter} {value}, draw {draw}</source>
      <translation>{family}，{parameter} {value}，第 {draw} 次抽样</translation>
    </message>
    <message>
      <source>{finding} {advice}</source>
      <translation>{finding}{advice}</translation>
    </message>
    <message>
      <source>{first} and {second}</source>
      <translation>{first} 且 {second}</translation>
    </message>
    <message>
      <source>{first} or {second}</source>
      <translation>{first} 或 {second}</translation>
    </message>
    <message>
      <source>{grade}: expect {low:.0f}–{high:.0f}%; guessing gives {guessing:.0%}</source>
      <translation>{grade}：预计准确率 {low:.0f}–{high:.0f}%；盲猜为 {guessing:.0%}</translation>
    </message>
    <message>
      <source>{items} and {count} more</source>
      <translation>{items}及另外 {count} 项</translation>
    </message>
    <message>
      <source>{kept} of {count} columns do as well as all of them</source>
      <translation>{count} 列中只需 {kept} 列，效果即与全部列相当</translation>
    </message>
    <message>
      <source>{kept} of {count} columns does as well as all of them</source>
      <translation>{count} 列中只需 {kept} 列，效果即与全部列相当</translation>
    </message>
    <message>
      <source>{kept} of {count} columns keep the table's dependency</source>
      <translation>{count} 列中的 {kept} 列即可保持全表的依赖度</translation>
    </message>
    <message>
      <source>{kept} of {count} columns keep {share:.1%} of the table's dependency</source>
      <translation>{count} 列中的 {kept} 列保持了全表 {share:.1%} 的依赖度</translation>
    </message>
    <message>
      <source>{kept} of {count} columns keeps the table's dependency</source>
      <translation>{count} 列中的 {kept} 列即可保持全表的依赖度</translation>
    </message>
    <message>
      <source>{kept} of {count} columns keeps {share:.1%} of the table's dependency</source>
      <translation>{count} 列中的 {kept} 列保持了全表 {share:.1%} 的依赖度</translation>
    </message>
    <message>
      <source>{name} (day)</source>
      <translation>{name}（日）</translation>
    </message>
    <message>
      <source>{name} (hour)</source>
      <translation>{name}（小时）</translation>
    </message>
    <message>
      <source>{name} (month)</source>
      <translation>{name}（月）</translation>
    </message>
    <message>
      <source>{name} (weekday)</source>
      <translation>{name}（星期）</translation>
    </message>
    <message>
      <source>{name} (words)</source>
      <translation>{name}（词数）</translation>
    </message>
    <message>
      <source>{name} has “{values}”</source>
      <translation>{name} 含有“{values}”</translation>
    </message>
    <message>
      <source>{name} has “{word}”</source>
      <translation>{name} 含有“{word}”</translation>
    </message>
    <message>
      <source>{name} is missing</source>
      <translation>{name} 缺失</translation>
    </message>
    <message>
      <source>{name} is not {values}</source>
      <translation>{name} 不为 {values}</translation>
    </message>
    <message>
      <source>{name} is {values}</source>
      <translation>{name} 为 {values}</translation>
    </message>
    <message>
      <source>{name} lacks “{values}”</source>
      <translation>{name} 不含“{values}”</translation>
    </message>
    <message>
      <source>{prototypes}, as typical cases</source>
      <translation>{prototypes}，以典型样例表示</translation>
    </message>
    <message>
      <source>{prototypes}, as typical cases; the {count} most used are shown</source>
      <translation>{prototypes}，以典型样例表示；仅显示最常用的 {count} 个</translation>
    </message>
    <message>
      <source>{rows_repeat} the inputs of another; copies stay on the same side of every split.</source>
      <translation>有 {rows_repeat}的输入与其他行相同；每次划分时，重复的行都留在同一侧。</translation>
    </message>
    <message>
      <source>{rows_repeat} the inputs of another; with so few possible combinations that is natural, so they count as separate cases.</source>
      <translation>有 {rows_repeat}的输入与其他行相同；可能的取值组合很少，这属正常，因此各算一个样本。</translation>
    </message>
    <message>
      <source>{rows} may be mislabelled, or just unusual. Double-click one to see it in the table.</source>
      <translation>{rows}可能标错了类别，也可能只是比较特殊。双击某行可在表格中查看。</translation>
    </message>
    <message>
      <source>{rows} where {conditions}</source>
      <translation>满足 {conditions} 的 {rows}</translation>
    </message>
    <message>
      <source>{rows}, {columns}</source>
      <translation>{rows}，{columns}</translation>
    </message>
    <message>
      <source>{sentence}.</source>
      <translation>{sentence}。</translation>
    </message>
    <message>
      <source>{share:.0%} of folds</source>
      <translation>{share:.0%} 的折</translation>
    </message>
    <message>
      <source>{share:.1%} of rows are outvoted by their five nearest rows.</source>
      <translation>{share:.1%} 的行与其五个最近邻的多数类别不同。</translation>
    </message>
    <message>
      <source>{share:.1%} of rows have a near twin of another class.</source>
      <translation>{share:.1%} 的行与另一类别的某行几乎相同。</translation>
    </message>
    <message>
      <source>“{folder}” is not a folder.</source>
      <translation>“{folder}”不是文件夹。</translation>
    </message>
    <message>
      <source>“{name}” alone gets {share} of rows right. It is kept; make sure that it is known before “{target}” is.</source>
      <translation>仅凭“{name}”就能正确预测 {share} 的行。该列已保留；请确认它在“{target}”确定之前就已知。</translation>
    </message>
    <message>
      <source>“{name}” cannot be both pinned and barred.</source>
      <translation>“{name}”不能既固定保留又被排除。</translation>
    </message>
    <message>
      <source>“{name}” has {cells} that cannot be read as a date ({examples}), taken as missing.</source>
      <translation>“{name}”中有 {cells}无法识别为日期（{examples}），已按缺失处理。</translation>
    </message>
    <message>
      <source>“{name}” has {cells} that cannot be read as a number ({examples}), taken as missing.</source>
      <translation>“{name}”中有 {cells}无法识别为数值（{examples}），已按缺失处理。</translation>
    </message>
    <message>
      <source>“{name}” has {count} different values, over the limit of {limit} classes.</source>
      <translation>“{name}”有 {count} 个不同的值，超过了 {limit} 个类别的上限。</translation>
    </message>
    <message>
      <source>“{name}” is a folder, not a table.</source>
      <translation>“{name}”是文件夹，不是表格。</translation>
    </message>
    <message>
      <source>“{name}” is a measurement with {count} different values, not a set of classes; split it into ranges (--ranges 3), or make its kind category (--kind).</source>
      <translation>“{name}”是有 {count} 个不同取值的连续量，不是一组类别；请将其分段 (--ranges 3)，或将其类型改为类别型 (--kind)。</translation>
    </message>
    <message>
      <source>“{name}” is a measurement. Discern predicts which range it falls in.</source>
      <translation>“{name}”是连续量。Discern 会预测它落在哪一段。</translation>
    </message>
    <message>
      <source>“{name}” is an input file; choose another name to save to.</source>
      <translation>“{name}”是输入文件；请换一个名称保存。</translation>
    </message>
    <message>
      <source>“{name}” is given to both the network and the forest.</source>
      <translation>“{name}”被同时分配给了神经网络和随机森林。</translation>
    </message>
    <message>
      <source>“{name}” is neither dates nor numbers, so it cannot give the time order.</source>
      <translation>“{name}”既不是日期也不是数值，不能用作时间顺序。</translation>
    </message>
    <message>
      <source>“{name}” is not a number, so it cannot be cut into intervals.</source>
      <translation>“{name}”不是数值列，无法划分区间。</translation>
    </message>
    <message>
      <source>“{name}” is not a number, so it cannot be split into ranges.</source>
      <translation>“{name}”不是数值列，无法分段。</translation>
    </message>
    <message>
      <source>“{name}” never varies, so it cannot be split into ranges.</source>
      <translation>“{name}”的值没有变化，无法分段。</translation>
    </message>
    <message>
      <source>“{path}” is a folder; give a file name to save to.</source>
      <translation>“{path}”是文件夹；请指定要保存的文件名。</translation>
    </message>
    <message>
      <source>“{target}” can be read straight off it</source>
      <translation>由它可直接得出“{target}”</translation>
    </message>
    <message>
      <source>“{target}” has no values to learn from.</source>
      <translation>“{target}”没有可供学习的值。</translation>
    </message>
    <message>
      <source>“{target}” has only one class, {name}, so there is nothing to tell apart.</source>
      <translation>“{target}”只有 {name} 一个类别，无从区分。</translation>
    </message>
    <message>
      <source>“{target}” is the target, so it can have no other role.</source>
      <translation>“{target}”是目标列，不能再有其他角色。</translation>
    </message>
  </context>
</TS>
