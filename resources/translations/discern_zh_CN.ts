<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>Discern</name>
    <message>
      <source>&amp;About Discern</source>
      <translation>关于 Discern(&amp;A)</translation>
    </message>
    <message>
      <source>&amp;Back</source>
      <translation>上一步(&amp;B)</translation>
    </message>
    <message>
      <source>&amp;Continue evolving</source>
      <translation>继续进化(&amp;C)</translation>
    </message>
    <message>
      <source>&amp;Experiments</source>
      <translation>实验(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;Export model…</source>
      <translation>导出模型(&amp;E)…</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>帮助(&amp;H)</translation>
    </message>
    <message>
      <source>&amp;Help on this step</source>
      <translation>本步骤的帮助(&amp;H)</translation>
    </message>
    <message>
      <source>&amp;Language</source>
      <translation>语言(&amp;L)</translation>
    </message>
    <message>
      <source>&amp;Next</source>
      <translation>下一步(&amp;N)</translation>
    </message>
    <message>
      <source>&amp;Open table or project…</source>
      <translation>打开表格或项目(&amp;O)…</translation>
    </message>
    <message>
      <source>&amp;Paste table</source>
      <translation>粘贴表格(&amp;P)</translation>
    </message>
    <message>
      <source>&amp;Quit</source>
      <translation>退出(&amp;Q)</translation>
    </message>
    <message>
      <source>&amp;Run</source>
      <translation>运行(&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Save project</source>
      <translation>保存项目(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;Stop</source>
      <translation>停止(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;Theme</source>
      <translation>主题(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>(any other)</source>
      <translation>（其他任何值）</translation>
    </message>
    <message>
      <source>(missing)</source>
      <translation>（缺失）</translation>
    </message>
    <message>
      <source>(no value)</source>
      <translation>（无值）</translation>
    </message>
    <message>
      <source>(none of these)</source>
      <translation>（都不含）</translation>
    </message>
    <message>
      <source>(other)</source>
      <translation>（其他）</translation>
    </message>
    <message>
      <source>({count:,} rarer values)</source>
      <translation>（{count:,} 个较少见的值）</translation>
    </message>
    <message>
      <source>* Under {count} rows: mostly luck.</source>
      <translation>* 不足 {count} 行：多半出于偶然。</translation>
    </message>
    <message>
      <source>+{step} from {reference}</source>
      <translation>从 {reference} 起 +{step}</translation>
    </message>
    <message>
      <source>0.97 in size</source>
      <translation>绝对值 0.97</translation>
    </message>
    <message>
      <source>1 if there is such a row, and otherwise 0.</source>
      <translation>有这样的行则为 1，否则为 0。</translation>
    </message>
    <message>
      <source>290 generated tables</source>
      <translation>290 个生成的表格</translation>
    </message>
    <message>
      <source>95% interval</source>
      <translation>95% 区间</translation>
    </message>
    <message>
      <source>A bias above zero means that the predictions are too high on average.</source>
      <translation>偏差大于零表示预测值平均偏高。</translation>
    </message>
    <message>
      <source>A bin of its own</source>
      <translation>单独一箱</translation>
    </message>
    <message>
      <source>A category, as listed below.</source>
      <translation>类别，见下表。</translation>
    </message>
    <message>
      <source>A certain rule has no exception in this table; a possible one has some.</source>
      <translation>确定性规则在此表中没有例外；可能性规则存在例外。</translation>
    </message>
    <message>
      <source>A column for each class, in this order: {classes}.</source>
      <translation>每个类别一列，顺序为：{classes}。</translation>
    </message>
    <message>
      <source>A column that is not known before the outcome makes every score too good</source>
      <translation>结果出现前并不知道的列，会让所有得分虚高</translation>
    </message>
    <message>
      <source>A contact costs {cost}, {rate} of contacts succeed, and a success is worth {value} times the row's {name}.</source>
      <translation>每次联系花费 {cost}，{rate} 的联系会成功，每次成功的价值是该行 {name} 的 {value} 倍。</translation>
    </message>
    <message>
      <source>A contact costs {cost}, {rate} of the contacted {name} rows succeed, and a success is worth {value}.</source>
      <translation>每次联系花费 {cost}，被联系的 {name} 行中有 {rate} 会成功，每次成功价值 {value}。</translation>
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
      <source>A correlation needs three tables; allow more time for them (--seconds).</source>
      <translation>计算相关性需要三个表格；请留出更多时间 (--seconds)。</translation>
    </message>
    <message>
      <source>A coverage is for the range around a number, and this target has classes.</source>
      <translation>覆盖率只适用于数值的预测范围，而此目标是类别。</translation>
    </message>
    <message>
      <source>A cut after {date} leaves {before} for training and {later} for the final test, and each needs {needed}; “{name}” runs from {first} to {last}.</source>
      <translation>在 {date} 之后切分，训练有 {before}，最终测试有 {later}，而两者各需 {needed}；“{name}”的范围是 {first} 至 {last}。</translation>
    </message>
    <message>
      <source>A date from three numbers.</source>
      <translation>由三个数组成日期。</translation>
    </message>
    <message>
      <source>A date, or a timestamp without a time zone.</source>
      <translation>日期，或不带时区的时间戳。</translation>
    </message>
    <message>
      <source>A day, month, quarter or year, such as 2024-06-30.</source>
      <translation>某日、某月、某季度或某年，如 2024-06-30。</translation>
    </message>
    <message>
      <source>A derived column needs a name, without spaces around it.</source>
      <translation>派生列需要一个名称，且前后不能有空格。</translation>
    </message>
    <message>
      <source>A direction needs two classes or a number, and “{target}” has {count} classes; merge them into two (--merge).</source>
      <translation>设定方向需要两个类别或一个数值，而“{target}”有 {count} 个类别；请合并为两个 (--merge)。</translation>
    </message>
    <message>
      <source>A direction needs two classes or a number, and “{target}” is in {count} ranges; use two (--ranges 2), or predict the number itself.</source>
      <translation>设定方向需要两个类别或一个数值，而“{target}”分成了 {count} 个区间；请改为两个区间 (--ranges 2)，或直接预测数值。</translation>
    </message>
    <message>
      <source>A false alarm</source>
      <translation>误报的代价</translation>
    </message>
    <message>
      <source>A few columns in a few bins, each worth points that add up to a score.</source>
      <translation>少数几列，各分成几个分箱；各箱的分值相加即为总分。</translation>
    </message>
    <message>
      <source>A few typical cases of each class, found by an evolutionary search.</source>
      <translation>每个类别的少数典型案例，由进化搜索得到。</translation>
    </message>
    <message>
      <source>A folder of tables…</source>
      <translation>一个表格文件夹…</translation>
    </message>
    <message>
      <source>A formula can have at most {limit} characters.</source>
      <translation>公式最多可有 {limit} 个字符。</translation>
    </message>
    <message>
      <source>A formula can make texts of up to {each} bytes, and {total} MB in all.</source>
      <translation>公式生成的文本每个最多 {each} 字节，总共最多 {total} MB。</translation>
    </message>
    <message>
      <source>A formula can nest {nesting} brackets and chain {depth} operations; derive a part of it as a column of its own.</source>
      <translation>公式最多可嵌套 {nesting} 层括号、连续 {depth} 次运算；请把其中一部分派生为单独的列。</translation>
    </message>
    <message>
      <source>A formula sees one row at a time, so it cannot use OVER.</source>
      <translation>公式每次只能看到一行，因此不能使用 OVER。</translation>
    </message>
    <message>
      <source>A fraction: 0.125 for 12.5%.</source>
      <translation>小数：12.5% 写作 0.125。</translation>
    </message>
    <message>
      <source>A gap</source>
      <translation>空缺</translation>
    </message>
    <message>
      <source>A guide, and invented rows to check it with, are saved beside it.</source>
      <translation>旁边还会保存一份指南和用于核对的虚构行。</translation>
    </message>
    <message>
      <source>A high score means that “{name}” is unlikely.</source>
      <translation>分数越高，越不可能是“{name}”。</translation>
    </message>
    <message>
      <source>A later step needs this one; first remove: {step}</source>
      <translation>后面的步骤要用到此步骤；请先移除：{step}</translation>
    </message>
    <message>
      <source>A later step would fail: {cause}</source>
      <translation>后面的步骤将无法执行：{cause}</translation>
    </message>
    <message>
      <source>A miss costs</source>
      <translation>漏报的代价</translation>
    </message>
    <message>
      <source>A miss costs {miss}, and a false alarm {alarm}.</source>
      <translation>一次漏报的代价为 {miss}，一次误报为 {alarm}。</translation>
    </message>
    <message>
      <source>A model from an earlier Discern has no record of its scores.</source>
      <translation>来自较早 Discern 的模型没有得分记录。</translation>
    </message>
    <message>
      <source>A model was left out. {cause}</source>
      <translation>有一个模型被略去。{cause}</translation>
    </message>
    <message>
      <source>A multi-objective evolutionary classifier</source>
      <translation>多目标进化分类器</translation>
    </message>
    <message>
      <source>A negative row that is called positive.</source>
      <translation>一个负例被判为正例的代价。</translation>
    </message>
    <message>
      <source>A network and a forest, with a referee for the rows that they dispute.</source>
      <translation>一个神经网络加一个森林，两者有分歧的行交由裁判决定。</translation>
    </message>
    <message>
      <source>A network corrected by a random forest</source>
      <translation>随机森林校正的神经网络</translation>
    </message>
    <message>
      <source>A part of a date by its name, such as year or second.</source>
      <translation>按名称取日期的一部分，如 year 或 second。</translation>
    </message>
    <message>
      <source>A plain number.</source>
      <translation>普通数字。</translation>
    </message>
    <message>
      <source>A positive row that is not found, in any unit.</source>
      <translation>一个正例没有被找出的代价，单位任意。</translation>
    </message>
    <message>
      <source>A quotation mark before {cell} is never closed; the file may be truncated.</source>
      <translation>{cell} 之前的引号未闭合；文件可能不完整。</translation>
    </message>
    <message>
      <source>A rare value</source>
      <translation>少见的值</translation>
    </message>
    <message>
      <source>A row is called {label} above a probability of {threshold}. That finds {found} of them, with {misses} missed and {alarms} false alarms, at a cost of {cost} per 1,000 rows. Without a model, the least cost is {blind}.</source>
      <translation>概率高于 {threshold} 的行判为{label}。这样能找出其中的 {found}，漏报 {misses} 行，误报 {alarms} 行，每 1,000 行的代价为 {cost}。不用模型时，最低代价为 {blind}。</translation>
    </message>
    <message>
      <source>A row is called “{name}” when its probability is above {threshold}.</source>
      <translation>概率高于 {threshold} 的行判为“{name}”。</translation>
    </message>
    <message>
      <source>A row is given its likeliest class.</source>
      <translation>每行判为最可能的类别。</translation>
    </message>
    <message>
      <source>A row is given the class whose probability times its weight is largest.</source>
      <translation>每行判为概率与权重之积最大的类别。</translation>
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
      <source>A saved model answers this from {columns}.</source>
      <translation>一个已保存的模型根据 {columns}来回答。</translation>
    </message>
    <message>
      <source>A saved model has no others to offer: open its project, or choose ONNX.</source>
      <translation>已保存的模型没有其他可选模型：请打开它的项目，或选择 ONNX。</translation>
    </message>
    <message>
      <source>A saved model, tested on {file}</source>
      <translation>已保存的模型，在 {file} 上测试</translation>
    </message>
    <message>
      <source>A sheet spans too many cells; delete any that lie far outside the table.</source>
      <translation>某个工作表跨越的单元格过多；请删除远离表格的单元格。</translation>
    </message>
    <message>
      <source>A short list of if-then rules that a person can read.</source>
      <translation>一份简短易读的“如果…则…”规则。</translation>
    </message>
    <message>
      <source>A stability index (PSI) under 0.1 is stable, and one over 0.25 is a large shift. A shift is named only where it is more than chance gives with so few rows.</source>
      <translation>稳定性指数（PSI）低于 0.1 为稳定，高于 0.25 为大幅偏移。只有超出此行数下的偶然波动，才称为偏移。</translation>
    </message>
    <message>
      <source>A surer range is wider.</source>
      <translation>把握越大，范围越宽。</translation>
    </message>
    <message>
      <source>A third as many random rows again.</source>
      <translation>再加入三分之一的随机行。</translation>
    </message>
    <message>
      <source>A threshold or costs need a target with two classes.</source>
      <translation>只有目标为两个类别时，才能设置阈值或代价。</translation>
    </message>
    <message>
      <source>A threshold, costs and a share to decide are for classes, and this target is a number.</source>
      <translation>阈值、代价和自动判定的比例只适用于类别，而此目标是数值。</translation>
    </message>
    <message>
      <source>A tie is a gap too small to matter, even where it is real.</source>
      <translation>持平是指差距小到无关紧要，即使它确实存在。</translation>
    </message>
    <message>
      <source>A title or an author has at most {count} characters.</source>
      <translation>标题或作者最多 {count} 个字符。</translation>
    </message>
    <message>
      <source>A usual row</source>
      <translation>一般的行</translation>
    </message>
    <message>
      <source>A value is missing before {word}.</source>
      <translation>{word} 前面缺少一个值。</translation>
    </message>
    <message>
      <source>A value must follow {word}.</source>
      <translation>{word} 后面必须有一个值。</translation>
    </message>
    <message>
      <source>A value on a cut is in the higher bin. Press Enter to try.</source>
      <translation>恰好落在切分点上的值属于较高的分箱。按回车试用。</translation>
    </message>
    <message>
      <source>A web page or a PDF for a manager (Ctrl+P)</source>
      <translation>给管理者看的网页或 PDF（Ctrl+P）</translation>
    </message>
    <message>
      <source>A weight must be a number of 0 or more, but “{name}” has {cells}.</source>
      <translation>权重必须是不小于 0 的数，但“{name}”中有{cells}。</translation>
    </message>
    <message>
      <source>AUC rates the ranking: 0.5 is guessing, 1 is perfect.</source>
      <translation>AUC 衡量排序的好坏：0.5 为盲猜，1 为完美。</translation>
    </message>
    <message>
      <source>About</source>
      <translation>说明</translation>
    </message>
    <message>
      <source>About Discern</source>
      <translation>关于 Discern</translation>
    </message>
    <message>
      <source>About four in five of the matching rows lie in this range.</source>
      <translation>约五分之四的匹配行落在此范围内。</translation>
    </message>
    <message>
      <source>Accuracy</source>
      <translation>准确率</translation>
    </message>
    <message>
      <source>Accuracy is the share of rows that are right.</source>
      <translation>准确率是预测正确的行所占的比例。</translation>
    </message>
    <message>
      <source>Accuracy of the surest rows</source>
      <translation>最有把握的行的准确率</translation>
    </message>
    <message>
      <source>Across</source>
      <translation>横轴</translation>
    </message>
    <message>
      <source>Across: {axis}</source>
      <translation>横轴：{axis}</translation>
    </message>
    <message>
      <source>Actual</source>
      <translation>实际值</translation>
    </message>
    <message>
      <source>Actual against predicted</source>
      <translation>实际值与预测值</translation>
    </message>
    <message>
      <source>Actual share</source>
      <translation>实际比例</translation>
    </message>
    <message>
      <source>Add a related table</source>
      <translation>添加关联表</translation>
    </message>
    <message>
      <source>Add a step that reads these values as missing.</source>
      <translation>添加一个步骤，把这些取值读作缺失。</translation>
    </message>
    <message>
      <source>Add brackets to show what is raised to this power.</source>
      <translation>请加上括号，标明乘方的底数。</translation>
    </message>
    <message>
      <source>Add noise rows</source>
      <translation>加入噪声行</translation>
    </message>
    <message>
      <source>Add so many reasons to each row, here and in an export.</source>
      <translation>为每行添加这么多条原因，导出时同样包含。</translation>
    </message>
    <message>
      <source>Add step</source>
      <translation>添加步骤</translation>
    </message>
    <message>
      <source>Add the base points and, for each column, the points of the bin that the row is in. A value on a cut is in the higher bin; numbers are compared to 7 significant digits.</source>
      <translation>把基础分与该行在每一列所在分箱的分值相加。恰好落在切分点上的值属于较高的分箱；数值按 7 位有效数字比较。</translation>
    </message>
    <message>
      <source>Add the rows of a file with the same columns.</source>
      <translation>添加列相同的文件中的行。</translation>
    </message>
    <message>
      <source>Add the rows of {file}</source>
      <translation>加入 {file} 的行</translation>
    </message>
    <message>
      <source>Added {rows} from “{file}”, as rows {first} to {last}.</source>
      <translation>已从“{file}”加入 {rows}，即第 {first} 至 {last} 行。</translation>
    </message>
    <message>
      <source>Additive model</source>
      <translation>加性模型</translation>
    </message>
    <message>
      <source>Adds to the log-odds of {label}</source>
      <translation>{label}对数几率的增量</translation>
    </message>
    <message>
      <source>Adds to the score of {label}</source>
      <translation>{label}分数的增量</translation>
    </message>
    <message>
      <source>Adds to {target}</source>
      <translation>{target} 的增量</translation>
    </message>
    <message>
      <source>Adds {columns}.</source>
      <translation>将添加 {columns}。</translation>
    </message>
    <message>
      <source>After a run, the model's score and its mistakes appear here.</source>
      <translation>运行之后，模型的得分和错误会显示在这里。</translation>
    </message>
    <message>
      <source>Against all</source>
      <translation>与总体之差</translation>
    </message>
    <message>
      <source>Aim</source>
      <translation>优化目标</translation>
    </message>
    <message>
      <source>Aim for</source>
      <translation>优化目标</translation>
    </message>
    <message>
      <source>Aiming for MAE predicts medians, which do not add up to totals. For a budget or a forecast of the sum, aim for RMSE (--metric rmse).</source>
      <translation>以 MAE 为优化目标时预测的是中位数，相加后不等于总额。要做预算或预测总和，请以 RMSE 为优化目标 (--metric rmse)。</translation>
    </message>
    <message>
      <source>All</source>
      <translation>全部</translation>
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
      <source>All else equal, {quantity} never falls with a rise in {names}.</source>
      <translation>其他条件不变时，{names}增大，{quantity}绝不会下降。</translation>
    </message>
    <message>
      <source>All else equal, {quantity} never rises with a rise in {names}.</source>
      <translation>其他条件不变时，{names}增大，{quantity}绝不会上升。</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>所有文件</translation>
    </message>
    <message>
      <source>All other columns</source>
      <translation>其余各列</translation>
    </message>
    <message>
      <source>All rows</source>
      <translation>全部行</translation>
    </message>
    <message>
      <source>All rows are one group, or copies of one row, so none can be held out.</source>
      <translation>所有行都属于同一组，或都是同一行的副本，因此无法留出任何行。</translation>
    </message>
    <message>
      <source>All scores</source>
      <translation>全部得分</translation>
    </message>
    <message>
      <source>All scores…</source>
      <translation>全部得分…</translation>
    </message>
    <message>
      <source>Also means missing</source>
      <translation>也视为缺失</translation>
    </message>
    <message>
      <source>Also show the top</source>
      <translation>另外显示前几行</translation>
    </message>
    <message>
      <source>Alternative reducts</source>
      <translation>备选约简</translation>
    </message>
    <message>
      <source>Always naming the largest class gives {score}.</source>
      <translation>总是猜最大类可得 {score}。</translation>
    </message>
    <message>
      <source>Always the average</source>
      <translation>总是猜平均值</translation>
    </message>
    <message>
      <source>Always the largest class</source>
      <translation>总是猜最大类</translation>
    </message>
    <message>
      <source>Always the median</source>
      <translation>总是猜中位数</translation>
    </message>
    <message>
      <source>Among rows with a “{column}”, the fraction where it is “{value}”.</source>
      <translation>在有“{column}”的行中，取值为“{value}”的比例。</translation>
    </message>
    <message>
      <source>Amounts that cannot be converted to it count as missing.</source>
      <translation>无法换算为该单位的数值计为缺失。</translation>
    </message>
    <message>
      <source>An empty text has no words.</source>
      <translation>空文本视为不含任何词。</translation>
    </message>
    <message>
      <source>An export takes clean, typed values: it does not read “$1,200” as a number, convert units or mend spellings, as Discern does.</source>
      <translation>导出的模型只接受干净且类型正确的值：它不会像 Discern 那样把“$1,200”读作数字、换算单位或修正拼写。</translation>
    </message>
    <message>
      <source>An operator such as + or AND is missing before {word}.</source>
      <translation>{word} 前面缺少 + 或 AND 之类的运算符。</translation>
    </message>
    <message>
      <source>And class</source>
      <translation>另一类别</translation>
    </message>
    <message>
      <source>And {count:,} more</source>
      <translation>另有 {count:,} 个</translation>
    </message>
    <message>
      <source>And {count:,} more; select a column to see its own.</source>
      <translation>另有 {count:,} 条；选择某列可查看与它相关的提示。</translation>
    </message>
    <message>
      <source>And {count:,} more; type to find them.</source>
      <translation>另有 {count:,} 个；输入文字以查找。</translation>
    </message>
    <message>
      <source>Another program is writing to the database; try again when it has finished.</source>
      <translation>另一个程序正在写入数据库；请待其完成后重试。</translation>
    </message>
    <message>
      <source>Another seed deals the rows into other folds.</source>
      <translation>换一个种子，各行会被分到不同的折。</translation>
    </message>
    <message>
      <source>Another value</source>
      <translation>其他取值</translation>
    </message>
    <message>
      <source>Another window or command has saved “{name}” in the meantime.</source>
      <translation>另一个窗口或命令在此期间保存了“{name}”。</translation>
    </message>
    <message>
      <source>Another window or command has saved “{name}” in the meantime. To keep both, your work will be saved beside it as “{other}”.</source>
      <translation>另一个窗口或命令在此期间保存了“{name}”。为保留两者，您的工作将在同一文件夹中另存为“{other}”。</translation>
    </message>
    <message>
      <source>Any other counts as</source>
      <translation>其他值视为</translation>
    </message>
    <message>
      <source>Any text.</source>
      <translation>任意文本。</translation>
    </message>
    <message>
      <source>Any two columns against each other.</source>
      <translation>任意两列之间的关系。</translation>
    </message>
    <message>
      <source>Apply</source>
      <translation>应用</translation>
    </message>
    <message>
      <source>Approved by</source>
      <translation>批准人</translation>
    </message>
    <message>
      <source>Approximations</source>
      <translation>上下近似</translation>
    </message>
    <message>
      <source>As NUMBER, INTEGER, TEXT, DATE or BOOLEAN, or a gap if it is not one.</source>
      <translation>转为 NUMBER、INTEGER、TEXT、DATE 或 BOOLEAN；无法转换则为缺失值。</translation>
    </message>
    <message>
      <source>As SQL or ONNX, to run without Discern (Ctrl+Shift+M)</source>
      <translation>导出为 SQL 或 ONNX，脱离 Discern 运行（Ctrl+Shift+M）</translation>
    </message>
    <message>
      <source>As many rows at random would earn {money}.</source>
      <translation>随机联系同样多的行可赚 {money}。</translation>
    </message>
    <message>
      <source>As many rows at random would lose {money}.</source>
      <translation>随机联系同样多的行会亏损 {money}。</translation>
    </message>
    <message>
      <source>As published</source>
      <translation>按论文原法</translation>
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
      <source>As published, it learns from at most {most} rows and none with a gap, which left out {rows}.</source>
      <translation>按论文原法，它最多学习 {most} 行，且不学习有缺失值的行，因此略去了 {rows}。</translation>
    </message>
    <message>
      <source>As published, this run needs about {time}, so expect the limit of {limit} to cut it short.</source>
      <translation>按论文原法，这次运行约需 {time}，在 {limit}的时限内预计跑不完。</translation>
    </message>
    <message>
      <source>As published, this run needs about {time}, within the limit of {limit}.</source>
      <translation>按论文原法，这次运行约需 {time}，在 {limit}的时限之内。</translation>
    </message>
    <message>
      <source>As published, this run needs about {time}. It runs to its end unless you stop it.</source>
      <translation>按论文原法，这次运行约需 {time}。除非您停止，否则会一直运行到结束。</translation>
    </message>
    <message>
      <source>As-of date</source>
      <translation>截止日期</translation>
    </message>
    <message>
      <source>Asked for</source>
      <translation>要求的比例</translation>
    </message>
    <message>
      <source>At least</source>
      <translation>不小于</translation>
    </message>
    <message>
      <source>At random</source>
      <translation>随机</translation>
    </message>
    <message>
      <source>At these costs, the model saves nothing</source>
      <translation>按这些代价，模型不能节省成本</translation>
    </message>
    <message>
      <source>At these costs.</source>
      <translation>按当前的代价。</translation>
    </message>
    <message>
      <source>At {score} the odds against {label} are {odds} to 1, and every {points} points more double them.</source>
      <translation>{score} 分时，非{label}与其之比为 {odds} 比 1；每多 {points} 分，该比值翻倍。</translation>
    </message>
    <message>
      <source>Attribute overlap</source>
      <translation>属性重叠度</translation>
    </message>
    <message>
      <source>Author</source>
      <translation>作者</translation>
    </message>
    <message>
      <source>Automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>Automatic ({metric})</source>
      <translation>自动（{metric}）</translation>
    </message>
    <message>
      <source>Automatic tries every method that there is time for.</source>
      <translation>“自动”会尝试时间允许的每一种方法。</translation>
    </message>
    <message>
      <source>Autosave failed. {cause}</source>
      <translation>自动保存失败。{cause}</translation>
    </message>
    <message>
      <source>Average</source>
      <translation>平均值</translation>
    </message>
    <message>
      <source>Average {name}</source>
      <translation>{name}的平均值</translation>
    </message>
    <message>
      <source>Away from it</source>
      <translation>背离该类</translation>
    </message>
    <message>
      <source>Back</source>
      <translation>上一步</translation>
    </message>
    <message>
      <source>Back to automatic</source>
      <translation>恢复自动</translation>
    </message>
    <message>
      <source>Back to automatic bins</source>
      <translation>恢复自动分箱</translation>
    </message>
    <message>
      <source>Back to automatic cuts</source>
      <translation>恢复自动断点</translation>
    </message>
    <message>
      <source>Back to the automatic card.</source>
      <translation>恢复为自动评分卡。</translation>
    </message>
    <message>
      <source>Back to the row's own values.</source>
      <translation>恢复为该行原来的值。</translation>
    </message>
    <message>
      <source>Back to the threshold that suits the metric.</source>
      <translation>恢复为适合优化目标的阈值。</translation>
    </message>
    <message>
      <source>Bagging</source>
      <translation>Bagging</translation>
    </message>
    <message>
      <source>Balanced accuracy</source>
      <translation>平衡准确率</translation>
    </message>
    <message>
      <source>Balanced accuracy counts every class alike.</source>
      <translation>平衡准确率对每个类别同等看待。</translation>
    </message>
    <message>
      <source>Base odds</source>
      <translation>基准几率</translation>
    </message>
    <message>
      <source>Base points</source>
      <translation>基础分</translation>
    </message>
    <message>
      <source>Base score</source>
      <translation>基准分</translation>
    </message>
    <message>
      <source>Becomes</source>
      <translation>变为</translation>
    </message>
    <message>
      <source>Before the cost of the contact.</source>
      <translation>未扣除联系成本。</translation>
    </message>
    <message>
      <source>Benign or malignant? 30 measurements</source>
      <translation>良性还是恶性？30 项测量值</translation>
    </message>
    <message>
      <source>Best columns ± standard error</source>
      <translation>最佳列组合 ± 标准误</translation>
    </message>
    <message>
      <source>Best cut</source>
      <translation>最佳截点</translation>
    </message>
    <message>
      <source>Best rows first</source>
      <translation>最好的行优先</translation>
    </message>
    <message>
      <source>Better on these rows</source>
      <translation>在这些行上更好</translation>
    </message>
    <message>
      <source>Between the measures</source>
      <translation>度量之间</translation>
    </message>
    <message>
      <source>Beyond chance, it explains none of the variation in {target} ({score}).</source>
      <translation>除去偶然因素，它未能解释{target}的任何变异（{score}）。</translation>
    </message>
    <message>
      <source>Bias</source>
      <translation>偏差</translation>
    </message>
    <message>
      <source>Bin</source>
      <translation>分箱</translation>
    </message>
    <message>
      <source>Bins chosen</source>
      <translation>分箱方式</translation>
    </message>
    <message>
      <source>Bins chosen by hand with these rows in view flatter the score.</source>
      <translation>看着这些行手动选出的分箱会使得分偏高。</translation>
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
      <source>Boosted trees on pairs</source>
      <translation>列对提升树</translation>
    </message>
    <message>
      <source>Boosted trees on ratios</source>
      <translation>比值特征提升树</translation>
    </message>
    <message>
      <source>Boosted trees, networks, forests and linear models, weighted into one.</source>
      <translation>把提升树、神经网络、森林和线性模型加权合为一个。</translation>
    </message>
    <message>
      <source>Boosting</source>
      <translation>Boosting</translation>
    </message>
    <message>
      <source>Both runs have the same {metric}, {high}.</source>
      <translation>两次运行的{metric}相同，均为 {high}。</translation>
    </message>
    <message>
      <source>Both runs were made with the same choices.</source>
      <translation>两次运行的选择相同。</translation>
    </message>
    <message>
      <source>Boundary complexity</source>
      <translation>边界复杂度</translation>
    </message>
    <message>
      <source>Breast cancer</source>
      <translation>乳腺癌</translation>
    </message>
    <message>
      <source>Brier score</source>
      <translation>Brier 分数</translation>
    </message>
    <message>
      <source>Budget</source>
      <translation>预算</translation>
    </message>
    <message>
      <source>Building the scorecard</source>
      <translation>正在构建评分卡</translation>
    </message>
    <message>
      <source>By chance</source>
      <translation>偶然水平</translation>
    </message>
    <message>
      <source>By hand</source>
      <translation>手动</translation>
    </message>
    <message>
      <source>By its kind</source>
      <translation>按类型决定</translation>
    </message>
    <message>
      <source>By the campaign's best cut, none of these rows is worth a contact.</source>
      <translation>按营销活动的最佳截点，这些行都不值得联系。</translation>
    </message>
    <message>
      <source>By {column}</source>
      <translation>按 {column}</translation>
    </message>
    <message>
      <source>By {metric}, {model} is not clearly better than guessing</source>
      <translation>按{metric}衡量，{model}并不明显优于盲猜</translation>
    </message>
    <message>
      <source>By {metric}, {model} is not clearly better than guessing, but its probabilities are. To rank rows with them, aim for AUC (--metric auc).</source>
      <translation>按{metric}衡量，{model}并不明显优于盲猜，但它给出的概率明显更好。要用这些概率给各行排序，请以 AUC 为优化目标 (--metric auc)。</translation>
    </message>
    <message>
      <source>By {period} of {column}</source>
      <translation>按 {column} 的{period}</translation>
    </message>
    <message>
      <source>CSV, Excel, OpenDocument, Parquet, SAS, SPSS, Stata, SQLite, JSONL, ARFF or Orange</source>
      <translation>CSV、Excel、OpenDocument、Parquet、SAS、SPSS、Stata、SQLite、JSONL、ARFF 或 Orange</translation>
    </message>
    <message>
      <source>Calibration</source>
      <translation>校准</translation>
    </message>
    <message>
      <source>Calibration: {points} points off on average</source>
      <translation>校准：平均偏差 {points} 个百分点</translation>
    </message>
    <message>
      <source>Calling every row {label} gives {score}.</source>
      <translation>把每一行都判为{label}可得 {score}。</translation>
    </message>
    <message>
      <source>Calling it</source>
      <translation>调用方法</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Cannot open “{name}”: {cause}.</source>
      <translation>无法打开“{name}”：{cause}。</translation>
    </message>
    <message>
      <source>Cannot save a plot as “{name}”; end it in .png or .svg.</source>
      <translation>无法把图表保存为“{name}”；请以 .png 或 .svg 结尾。</translation>
    </message>
    <message>
      <source>Cannot save a scorecard as “{name}”; end it in .xlsx.</source>
      <translation>无法把评分卡保存为“{name}”；请以 .xlsx 结尾。</translation>
    </message>
    <message>
      <source>Cannot save a table as “{name}”; end it in .csv, .xlsx or .parquet.</source>
      <translation>无法将表格保存为“{name}”；文件名须以 .csv、.xlsx 或 .parquet 结尾。</translation>
    </message>
    <message>
      <source>Cannot save several tables as “{name}”; end it in .xlsx.</source>
      <translation>无法把多个表格保存为“{name}”；请以 .xlsx 结尾。</translation>
    </message>
    <message>
      <source>Cannot save to “{path}”: it is not an ordinary file.</source>
      <translation>无法保存到“{path}”：它不是普通文件。</translation>
    </message>
    <message>
      <source>Cannot save “{name}”: the file is read-only.</source>
      <translation>无法保存“{name}”：该文件为只读。</translation>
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
      <source>Capitals and spare spaces in {name} do not matter.</source>
      <translation>{name} 不区分大小写，也不计多余的空格。</translation>
    </message>
    <message>
      <source>Captured</source>
      <translation>已捕获</translation>
    </message>
    <message>
      <source>Captured (%)</source>
      <translation>捕获比例（%）</translation>
    </message>
    <message>
      <source>Categories</source>
      <translation>类别明细</translation>
    </message>
    <message>
      <source>Categories: {before:,} before, and {after:,} after.</source>
      <translation>类别数：原有 {before:,} 个，之后为 {after:,} 个。</translation>
    </message>
    <message>
      <source>Category</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>Certainly (lower)</source>
      <translation>必然属于（下近似）</translation>
    </message>
    <message>
      <source>Chance</source>
      <translation>概率</translation>
    </message>
    <message>
      <source>Chance of crossover</source>
      <translation>交叉概率</translation>
    </message>
    <message>
      <source>Chance of mutation</source>
      <translation>变异概率</translation>
    </message>
    <message>
      <source>Chance of {label}</source>
      <translation>{label} 的概率</translation>
    </message>
    <message>
      <source>Chance of {label} (%)</source>
      <translation>{label} 的概率（%）</translation>
    </message>
    <message>
      <source>Chance of {label}: {span}</source>
      <translation>{label}的概率：{span}</translation>
    </message>
    <message>
      <source>Change</source>
      <translation>更改</translation>
    </message>
    <message>
      <source>Change step</source>
      <translation>更改步骤</translation>
    </message>
    <message>
      <source>Change the import settings, or choose another file.</source>
      <translation>请更改导入设置，或选择另一个文件。</translation>
    </message>
    <message>
      <source>Change this if letters look garbled.</source>
      <translation>若文字显示为乱码，请更改此项。</translation>
    </message>
    <message>
      <source>Chart of F1</source>
      <translation>F1 图</translation>
    </message>
    <message>
      <source>Charts</source>
      <translation>图表</translation>
    </message>
    <message>
      <source>Cheapest</source>
      <translation>代价最低</translation>
    </message>
    <message>
      <source>Check</source>
      <translation>检查</translation>
    </message>
    <message>
      <source>Check the labels</source>
      <translation>检查标签</translation>
    </message>
    <message>
      <source>Check the values</source>
      <translation>检查数值</translation>
    </message>
    <message>
      <source>Checking for change over time</source>
      <translation>正在检查是否随时间变化</translation>
    </message>
    <message>
      <source>Checking it</source>
      <translation>核对方法</translation>
    </message>
    <message>
      <source>Checking the columns</source>
      <translation>正在检查各列</translation>
    </message>
    <message>
      <source>Choose a file that has the target</source>
      <translation>选择含目标列的文件</translation>
    </message>
    <message>
      <source>Choose a file to score</source>
      <translation>选择要评分的文件</translation>
    </message>
    <message>
      <source>Choose a file to score…</source>
      <translation>选择要评分的文件…</translation>
    </message>
    <message>
      <source>Choose a file with the same columns.</source>
      <translation>请选择列相同的文件。</translation>
    </message>
    <message>
      <source>Choose a final test, and the number of folds.</source>
      <translation>选择最终测试和折数。</translation>
    </message>
    <message>
      <source>Choose a folder of tables</source>
      <translation>选择存放表格的文件夹</translation>
    </message>
    <message>
      <source>Choose a newer version of the table</source>
      <translation>选择表格的较新版本</translation>
    </message>
    <message>
      <source>Choose a value of “{name}” to read as a gap.</source>
      <translation>请选择“{name}”中要视为缺失值的值。</translation>
    </message>
    <message>
      <source>Choose another file…</source>
      <translation>选择其他文件…</translation>
    </message>
    <message>
      <source>Choose categories of “{name}”, and name them.</source>
      <translation>请选择“{name}”的类别并为其命名。</translation>
    </message>
    <message>
      <source>Choose columns by</source>
      <translation>选列依据</translation>
    </message>
    <message>
      <source>Choose or drop a file with the same columns, and Discern predicts “{target}” for each row with {model}.</source>
      <translation>选择或拖入一个具有相同列的文件，Discern 会用{model}为每一行预测“{target}”。</translation>
    </message>
    <message>
      <source>Choose other related files, or another as-of date.</source>
      <translation>选择其他关联文件或其他截止日期。</translation>
    </message>
    <message>
      <source>Choose the column that dates the rows for the final test (--holdout-after COL=DATE) from {names}.</source>
      <translation>请从 {names} 中选择为最终测试提供日期的列 (--holdout-after COL=DATE)。</translation>
    </message>
    <message>
      <source>Choose the column that the two tables share.</source>
      <translation>请选择两个表共有的列。</translation>
    </message>
    <message>
      <source>Choose the final test</source>
      <translation>选择最终测试</translation>
    </message>
    <message>
      <source>Choose the rows again to go on.</source>
      <translation>请重新选择行以继续。</translation>
    </message>
    <message>
      <source>Choose two bins to merge; the bin for gaps stays apart.</source>
      <translation>请选择两个要合并的分箱；缺失值分箱不能合并。</translation>
    </message>
    <message>
      <source>Choose “{name}”</source>
      <translation>选择“{name}”</translation>
    </message>
    <message>
      <source>Choose…</source>
      <translation>选择…</translation>
    </message>
    <message>
      <source>Chosen by hand: held-out {metric} {score}, against {other} for the automatic card.</source>
      <translation>手动调整：留出行上的{metric}为 {score}，自动评分卡为 {other}。</translation>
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
      <source>Classes overlap in {share:.1%} of the box that the columns span. More columns lower this, and stray rows raise it.</source>
      <translation>在各列张成的空间中，类别重叠的部分占 {share:.1%}。列越多此值越低，离群的行会使它升高。</translation>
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
      <source>Clear</source>
      <translation>清除</translation>
    </message>
    <message>
      <source>Click a point to use that model</source>
      <translation>点击某个点即可使用对应的模型</translation>
    </message>
    <message>
      <source>Click the curve to pick a number.</source>
      <translation>单击曲线可选择列数。</translation>
    </message>
    <message>
      <source>Click the values that mean “no value” in this column, such as -999.</source>
      <translation>点击此列中表示“无值”的取值，例如 -999。</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Clusters</source>
      <translation>聚类数</translation>
    </message>
    <message>
      <source>Clusters in a chromosome</source>
      <translation>染色体中的聚类数</translation>
    </message>
    <message>
      <source>Coefficients</source>
      <translation>系数</translation>
    </message>
    <message>
      <source>Column</source>
      <translation>列</translation>
    </message>
    <message>
      <source>Column importance</source>
      <translation>列的重要性</translation>
    </message>
    <message>
      <source>Columns</source>
      <translation>列</translation>
    </message>
    <message>
      <source>Columns always kept</source>
      <translation>始终保留的列</translation>
    </message>
    <message>
      <source>Columns binned by hand</source>
      <translation>手动分箱的列</translation>
    </message>
    <message>
      <source>Columns given to the forest</source>
      <translation>交给森林的列</translation>
    </message>
    <message>
      <source>Columns given to the network</source>
      <translation>交给网络的列</translation>
    </message>
    <message>
      <source>Columns never kept</source>
      <translation>从不保留的列</translation>
    </message>
    <message>
      <source>Columns to keep</source>
      <translation>保留列数</translation>
    </message>
    <message>
      <source>Columns used</source>
      <translation>所用列数</translation>
    </message>
    <message>
      <source>Compare</source>
      <translation>比较</translation>
    </message>
    <message>
      <source>Compare two values at a time: a &lt; b AND b &lt; c.</source>
      <translation>每次只比较两个值：a &lt; b AND b &lt; c。</translation>
    </message>
    <message>
      <source>Compare with the reduct</source>
      <translation>与约简对比</translation>
    </message>
    <message>
      <source>Compares the corrected network with nine others on the same folds. Its two parts see their own columns; the rivals see all.</source>
      <translation>在相同的折上，将校正网络与另外九个模型对比。它的两个部分各看各的列，对手则看全部列。</translation>
    </message>
    <message>
      <source>Comparing the columns… {done:.0%}</source>
      <translation>正在比较各列… {done:.0%}</translation>
    </message>
    <message>
      <source>Comparison</source>
      <translation>模型比较</translation>
    </message>
    <message>
      <source>Condition</source>
      <translation>条件</translation>
    </message>
    <message>
      <source>Conditions</source>
      <translation>条件</translation>
    </message>
    <message>
      <source>Conditions of use</source>
      <translation>使用条件</translation>
    </message>
    <message>
      <source>Confidence</source>
      <translation>置信度</translation>
    </message>
    <message>
      <source>Confusion matrix</source>
      <translation>混淆矩阵</translation>
    </message>
    <message>
      <source>Consider merging two classes</source>
      <translation>考虑合并两个类别</translation>
    </message>
    <message>
      <source>Consider using it instead.</source>
      <translation>可以考虑改用它。</translation>
    </message>
    <message>
      <source>Contact any {count} of {rows}</source>
      <translation>联系 {rows}中的任意 {count} 行</translation>
    </message>
    <message>
      <source>Contact nobody</source>
      <translation>不联系任何人</translation>
    </message>
    <message>
      <source>Contact the best {count} of {rows}</source>
      <translation>联系 {rows}中最好的 {count} 行</translation>
    </message>
    <message>
      <source>Contact the whole list of {rows}</source>
      <translation>联系整个名单，共 {rows}</translation>
    </message>
    <message>
      <source>Contacting the top {rows} costs {cost}, for {result}.</source>
      <translation>联系前 {rows}花费 {cost}，{result}。</translation>
    </message>
    <message>
      <source>Continue</source>
      <translation>继续</translation>
    </message>
    <message>
      <source>Conversions</source>
      <translation>转换</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Copy all</source>
      <translation>全部复制</translation>
    </message>
    <message>
      <source>Copy or save the picture or its numbers</source>
      <translation>复制或保存图片或其数据</translation>
    </message>
    <message>
      <source>Copy the numbers</source>
      <translation>复制数据</translation>
    </message>
    <message>
      <source>Copy the picture</source>
      <translation>复制图片</translation>
    </message>
    <message>
      <source>Core and significance</source>
      <translation>核与重要度</translation>
    </message>
    <message>
      <source>Cores</source>
      <translation>核心数</translation>
    </message>
    <message>
      <source>Correct labels can give that many too.</source>
      <translation>标签正确时也可能有这么多。</translation>
    </message>
    <message>
      <source>Correct labels seldom give so many. Mend any that are wrong.</source>
      <translation>标签正确时很少会有这么多。请改正其中的错误。</translation>
    </message>
    <message>
      <source>Correct values can give that many too.</source>
      <translation>数值正确时也可能有这么多。</translation>
    </message>
    <message>
      <source>Correct values seldom give so many. Mend any that are wrong.</source>
      <translation>数值正确时很少会有这么多。请改正其中的错误。</translation>
    </message>
    <message>
      <source>Corrected network</source>
      <translation>森林校正网络</translation>
    </message>
    <message>
      <source>Corrected network, layer not retrained</source>
      <translation>校正网络（输出层未重新训练）</translation>
    </message>
    <message>
      <source>Cost by threshold</source>
      <translation>各阈值下的代价</translation>
    </message>
    <message>
      <source>Cost of a contact</source>
      <translation>每次联系的成本</translation>
    </message>
    <message>
      <source>Cost per 1,000 rows</source>
      <translation>每 1,000 行的代价</translation>
    </message>
    <message>
      <source>Count values that differ only in case, such as AA and Aa, as different.</source>
      <translation>把只有大小写不同的值（如 AA 与 Aa）视为不同的值。</translation>
    </message>
    <message>
      <source>Coverage</source>
      <translation>覆盖度</translation>
    </message>
    <message>
      <source>Cross-validation</source>
      <translation>交叉验证</translation>
    </message>
    <message>
      <source>Cross-validation scores each training row by a model trained without it. The model and its decision rule were chosen on those scores.</source>
      <translation>交叉验证用未学习过某一训练行的模型为该行评分。模型及其决策规则是依据这些得分选出的。</translation>
    </message>
    <message>
      <source>Crossover</source>
      <translation>交叉概率</translation>
    </message>
    <message>
      <source>Curve</source>
      <translation>曲线</translation>
    </message>
    <message>
      <source>Curves</source>
      <translation>曲线</translation>
    </message>
    <message>
      <source>Curves of the two runs</source>
      <translation>两次运行的曲线</translation>
    </message>
    <message>
      <source>Curves, gains and segments for this file's labelled rows.</source>
      <translation>此文件中有标签的行的曲线、增益和细分群体。</translation>
    </message>
    <message>
      <source>Custom</source>
      <translation>自定义</translation>
    </message>
    <message>
      <source>Cut it short after</source>
      <translation>限时</translation>
    </message>
    <message>
      <source>Cut numbers by</source>
      <translation>离散化方法</translation>
    </message>
    <message>
      <source>Cut short at {done:,} of {planned:,} {work}.</source>
      <translation>提前结束。{work}：完成 {done:,} 个，共 {planned:,} 个。</translation>
    </message>
    <message>
      <source>Cuts</source>
      <translation>切分点</translation>
    </message>
    <message>
      <source>Cuts set by hand</source>
      <translation>手动设置的切点</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>Data</source>
      <translation>数据</translation>
    </message>
    <message>
      <source>Database</source>
      <translation>数据库</translation>
    </message>
    <message>
      <source>Date</source>
      <translation>日期</translation>
    </message>
    <message>
      <source>Date order</source>
      <translation>日期顺序</translation>
    </message>
    <message>
      <source>Dates</source>
      <translation>日期</translation>
    </message>
    <message>
      <source>Days since 1970-01-01, with the time of day as a fraction.</source>
      <translation>自 1970-01-01 起的天数，时刻用小数表示。</translation>
    </message>
    <message>
      <source>Decide every row automatically, at {accuracy} accuracy.</source>
      <translation>所有行都自动判定，准确率为 {accuracy}。</translation>
    </message>
    <message>
      <source>Decide {share} of rows automatically at {accuracy} accuracy ({low} to {high}), and send the rest to a person.</source>
      <translation>自动判定 {share} 的行，准确率为 {accuracy}（{low} 至 {high}），其余交给人工。</translation>
    </message>
    <message>
      <source>Decided automatically</source>
      <translation>自动决定</translation>
    </message>
    <message>
      <source>Decimal mark</source>
      <translation>小数点符号</translation>
    </message>
    <message>
      <source>Decision</source>
      <translation>决策</translation>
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
      <source>Default</source>
      <translation>默认</translation>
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
      <source>Dependency that the reduct may lose</source>
      <translation>约简可损失的依赖度</translation>
    </message>
    <message>
      <source>Derive a column</source>
      <translation>派生列</translation>
    </message>
    <message>
      <source>Derive {name} = {formula}</source>
      <translation>派生 {name} = {formula}</translation>
    </message>
    <message>
      <source>Difference</source>
      <translation>差异</translation>
    </message>
    <message>
      <source>Difficulty</source>
      <translation>难度</translation>
    </message>
    <message>
      <source>Digits</source>
      <translation>手写数字</translation>
    </message>
    <message>
      <source>Direction</source>
      <translation>方向</translation>
    </message>
    <message>
      <source>Discard</source>
      <translation>丢弃</translation>
    </message>
    <message>
      <source>Discard edits</source>
      <translation>放弃修改</translation>
    </message>
    <message>
      <source>Discard your own cuts in this column.</source>
      <translation>放弃您在此列设置的断点。</translation>
    </message>
    <message>
      <source>Discern did not close properly, and has work from then that was not saved.</source>
      <translation>Discern 上次没有正常关闭，留有当时尚未保存的工作。</translation>
    </message>
    <message>
      <source>Discern forecasts the score within reach, and says what would raise it.</source>
      <translation>Discern 预估能达到的得分，并说明怎样提高它。</translation>
    </message>
    <message>
      <source>Discern help</source>
      <translation>Discern 帮助</translation>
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
      <source>Discern models</source>
      <translation>Discern 模型</translation>
    </message>
    <message>
      <source>Discern projects</source>
      <translation>Discern 项目</translation>
    </message>
    <message>
      <source>Discern ran out of memory; close other programs or use fewer rows or columns.</source>
      <translation>Discern 内存不足；请关闭其他程序，或减少行数或列数。</translation>
    </message>
    <message>
      <source>Discern trains many kinds of model, scores each on rows that it has not seen, and combines the best. You can stop at any time and keep the best so far.</source>
      <translation>Discern 会训练多种模型，在各自没见过的行上评分，再把最好的组合起来。您可以随时停止，并保留目前最好的模型。</translation>
    </message>
    <message>
      <source>Discern {version}

Predicts a column of your table, entirely on this computer.

Unexpected errors are logged in {path}</source>
      <translation>Discern {version}

预测表格中的一列，全部在本机完成。

意外错误记录在 {path}</translation>
    </message>
    <message>
      <source>Discern's queries for {database} have been parsed, but never run on it; run the check below before you rely on this one.</source>
      <translation>Discern 为 {database} 生成的查询只经过语法解析，从未在该数据库上运行；使用前请先做下面的核对。</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Disputed region</source>
      <translation>分歧区域</translation>
    </message>
    <message>
      <source>Disputed rows</source>
      <translation>有分歧的行</translation>
    </message>
    <message>
      <source>Disputes</source>
      <translation>分歧</translation>
    </message>
    <message>
      <source>Do not learn from these rows.</source>
      <translation>不从这些行学习。</translation>
    </message>
    <message>
      <source>Do not learn from this column.</source>
      <translation>不使用此列进行学习。</translation>
    </message>
    <message>
      <source>Do not rely on any of these models: by {metric}, none is clearly better than guessing. More rows, or other columns, may help.</source>
      <translation>不要依赖其中任何一个模型：按{metric}衡量，没有一个明显优于盲猜。更多的行或其他的列可能会有帮助。</translation>
    </message>
    <message>
      <source>Do not rely on {model}: it is not clearly better than guessing. {other} is, but one of several can be lucky.</source>
      <translation>不要依赖{model}：它并不明显优于盲猜。{other}优于盲猜，但多个模型中的一个可能只是运气好。</translation>
    </message>
    <message>
      <source>Do not use rows with certain values.</source>
      <translation>不使用具有某些取值的行。</translation>
    </message>
    <message>
      <source>Drag a cut to move it. Double-click to add one, or on a cut to remove it.</source>
      <translation>拖动断点可移动它。双击可添加断点，双击已有断点可将其删除。</translation>
    </message>
    <message>
      <source>Drag cuts</source>
      <translation>拖动切分点</translation>
    </message>
    <message>
      <source>Drivers</source>
      <translation>影响因素</translation>
    </message>
    <message>
      <source>Drop a table here</source>
      <translation>将表格拖放到此处</translation>
    </message>
    <message>
      <source>Each class</source>
      <translation>各类别</translation>
    </message>
    <message>
      <source>Each class gets a score, and the highest is the likeliest.</source>
      <translation>每个类别各有一个分数，分数最高的最有可能。</translation>
    </message>
    <message>
      <source>Each class has its own score, and a lead of {points} points makes one twice as likely as another.</source>
      <translation>每个类别各有一个分数；每领先 {points} 分，可能性就是对方的两倍。</translation>
    </message>
    <message>
      <source>Each class's chance is in proportion to 2 ^ (its score / points to double).</source>
      <translation>每个类别的概率与 2 ^ (该类别的分数 / 翻倍分数) 成正比。</translation>
    </message>
    <message>
      <source>Each class's share in each bin; grey bars are rows</source>
      <translation>各分箱中每个类别的占比；灰色柱为行数</translation>
    </message>
    <message>
      <source>Each column against the target</source>
      <translation>各列与目标的关系</translation>
    </message>
    <message>
      <source>Each column against the target, the strongest link first.</source>
      <translation>各列与目标的关系，关联最强的在前。</translation>
    </message>
    <message>
      <source>Each cut is where the next range begins.</source>
      <translation>每个切分点是下一段的起点。</translation>
    </message>
    <message>
      <source>Each dot is a table: a measure, and four classifiers' mean accuracy.</source>
      <translation>每个点是一张表：一项度量，以及四个分类器的平均准确率。</translation>
    </message>
    <message>
      <source>Each input is a one-dimensional array with a value for every row. A gap is NaN in a double, and the empty string in a string.</source>
      <translation>每个输入都是一维数组，每行一个值。空缺在 double 中为 NaN，在 string 中为空字符串。</translation>
    </message>
    <message>
      <source>Each point is {value} of {target}.</source>
      <translation>每 1 分相当于 {target} 的 {value}。</translation>
    </message>
    <message>
      <source>Each range becomes a class, with about as many rows as the others.</source>
      <translation>每段成为一个类别，各段行数大致相同。</translation>
    </message>
    <message>
      <source>Each row</source>
      <translation>各行</translation>
    </message>
    <message>
      <source>Each row gets a number and a range.</source>
      <translation>每一行得到一个数值和一个范围。</translation>
    </message>
    <message>
      <source>Each value is an interval of its own, so there is nothing to cut.</source>
      <translation>每个值自成一个区间，无需划分。</translation>
    </message>
    <message>
      <source>Each with its 95% interval.</source>
      <translation>每项均附 95% 区间。</translation>
    </message>
    <message>
      <source>Earlier runs</source>
      <translation>先前的运行</translation>
    </message>
    <message>
      <source>Easy</source>
      <translation>容易</translation>
    </message>
    <message>
      <source>Edit</source>
      <translation>编辑</translation>
    </message>
    <message>
      <source>Effect</source>
      <translation>效应</translation>
    </message>
    <message>
      <source>Effects are against the median, or the commonest category.</source>
      <translation>效应以中位数或最常见的类别为参照。</translation>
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
      <source>Enter the cost of a contact and the value of a success, and if you wish the share that succeed and a budget. Discern then says how many rows to contact, and what profit to expect.</source>
      <translation>请输入每次联系的成本和每次成功的价值，也可输入成功比例和预算。Discern 会告诉您应联系多少行，以及预期利润。</translation>
    </message>
    <message>
      <source>Error</source>
      <translation>误差</translation>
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
      <source>Errors by size</source>
      <translation>按大小看误差</translation>
    </message>
    <message>
      <source>Errors by size of the prediction</source>
      <translation>按预测值大小看误差</translation>
    </message>
    <message>
      <source>Errors of the best model, on the first fold</source>
      <translation>最好模型在第一折上的错误率</translation>
    </message>
    <message>
      <source>Estimating the time</source>
      <translation>正在估计时间</translation>
    </message>
    <message>
      <source>Even a row that is sure to be {label} brings in only {value} on average, which does not beat the cost of a contact.</source>
      <translation>即使某行必定是 {label}，平均也只带来 {value}，抵不上一次联系的成本。</translation>
    </message>
    <message>
      <source>Every column of “{file}” is left out, even its key.</source>
      <translation>“{file}”的所有列都被排除了，连键也不例外。</translation>
    </message>
    <message>
      <source>Every contact costs, but only a row of this class can succeed.</source>
      <translation>每次联系都有成本，但只有此类别的行才可能成功。</translation>
    </message>
    <message>
      <source>Every input column is barred, so there can be no reduct.</source>
      <translation>所有输入列都已被排除，无法求出约简。</translation>
    </message>
    <message>
      <source>Every label here is the same, so R² and Gini cannot be measured.</source>
      <translation>这里的标签全都相同，因此无法计算 R² 和基尼系数。</translation>
    </message>
    <message>
      <source>Every label here is {label}, and the model says so for {accuracy} of the {rows}; one class alone cannot show how well it tells classes apart.</source>
      <translation>这里的标签全是{label}，模型对 {rows}中的 {accuracy} 作出了这一判断；只有一个类别时，无法看出模型区分类别的能力。</translation>
    </message>
    <message>
      <source>Every label here is {label}, so AUC, Gini and KS cannot be measured.</source>
      <translation>这里的标签全是 {label}，因此无法计算 AUC、基尼系数和 KS。</translation>
    </message>
    <message>
      <source>Every labelled row of {file} is outside the training filter.</source>
      <translation>{file} 中有标签的行全部在训练筛选条件之外。</translation>
    </message>
    <message>
      <source>Every machine of the cluster needs Discern {version}.</source>
      <translation>集群中的每台机器都需要安装 Discern {version}。</translation>
    </message>
    <message>
      <source>Every model was scored on the same held-out rows.</source>
      <translation>所有模型都在同一批留出行上评分。</translation>
    </message>
    <message>
      <source>Every row inside the filter is in the final test.</source>
      <translation>满足筛选条件的行全部在最终测试中。</translation>
    </message>
    <message>
      <source>Every row of the final test is {label}, so it cannot show how well the classes are told apart; give it more rows, or other ones.</source>
      <translation>最终测试的每一行都是 {label}，无法显示区分类别的能力；请增加行数或改用其他行。</translation>
    </message>
    <message>
      <source>Every row of “{file}” counts, since none is dated; make sure that it holds nothing from after the as-of date.</source>
      <translation>“{file}”的行没有日期，因此全部计入；请确认其中没有截止日期之后的内容。</translation>
    </message>
    <message>
      <source>Every score comes from cross-validation.</source>
      <translation>所有得分均来自交叉验证。</translation>
    </message>
    <message>
      <source>Every weight in “{name}” is zero or missing.</source>
      <translation>“{name}”中的权重全部为零或缺失。</translation>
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
      <source>Evolving</source>
      <translation>正在进化</translation>
    </message>
    <message>
      <source>Exactly right</source>
      <translation>完全准确</translation>
    </message>
    <message>
      <source>Example</source>
      <translation>示例</translation>
    </message>
    <message>
      <source>Excel workbook</source>
      <translation>Excel 工作簿</translation>
    </message>
    <message>
      <source>Expert settings</source>
      <translation>高级设置</translation>
    </message>
    <message>
      <source>Explains</source>
      <translation>解释比例</translation>
    </message>
    <message>
      <source>Export model</source>
      <translation>导出模型</translation>
    </message>
    <message>
      <source>Export rules</source>
      <translation>导出决策规则</translation>
    </message>
    <message>
      <source>Export the numbers…</source>
      <translation>导出数据…</translation>
    </message>
    <message>
      <source>Export the picture…</source>
      <translation>导出图片…</translation>
    </message>
    <message>
      <source>Export the scored rows</source>
      <translation>导出已评分的行</translation>
    </message>
    <message>
      <source>Export the suspect rows</source>
      <translation>导出可疑行</translation>
    </message>
    <message>
      <source>Export writes every row in the file's order, unless you cut, filter or sort the list.</source>
      <translation>除非截取、筛选或排序名单，否则导出时按文件顺序写出每一行。</translation>
    </message>
    <message>
      <source>Export “{name}”</source>
      <translation>导出“{name}”</translation>
    </message>
    <message>
      <source>Exporting the model</source>
      <translation>正在导出模型</translation>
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
      <source>F1 counts both misses and wrong picks.</source>
      <translation>F1 同时计入漏报和误报。</translation>
    </message>
    <message>
      <source>F1 here is for “{label}”.</source>
      <translation>这里的 F1 针对“{label}”。</translation>
    </message>
    <message>
      <source>F1 over 0.8</source>
      <translation>F1 高于 0.8</translation>
    </message>
    <message>
      <source>Factor</source>
      <translation>倍数</translation>
    </message>
    <message>
      <source>False alarm rate</source>
      <translation>误报率</translation>
    </message>
    <message>
      <source>False alarms</source>
      <translation>误报</translation>
    </message>
    <message>
      <source>False alarms (%)</source>
      <translation>误报（%）</translation>
    </message>
    <message>
      <source>Feature-space uncertainty</source>
      <translation>特征空间不确定性</translation>
    </message>
    <message>
      <source>Few labels stand out</source>
      <translation>反常的标签很少</translation>
    </message>
    <message>
      <source>Few values stand out</source>
      <translation>反常的数值很少</translation>
    </message>
    <message>
      <source>Fewer leave room for other programs.</source>
      <translation>少用一些，可以给其他程序留出余地。</translation>
    </message>
    <message>
      <source>Fewer rows are right than was expected. A change in the base rate alone can do that, and a model from an earlier Discern has no record to check it by.</source>
      <translation>预测正确的行少于预期。仅基础比例的变化就可能造成这种情况，而旧版 Discern 的模型没有可供核对的记录。</translation>
    </message>
    <message>
      <source>Fictional homes</source>
      <translation>虚构房屋</translation>
    </message>
    <message>
      <source>Fictional loans</source>
      <translation>虚构贷款</translation>
    </message>
    <message>
      <source>Files that you open will be listed here.</source>
      <translation>您打开过的文件会列在这里。</translation>
    </message>
    <message>
      <source>Filter rows</source>
      <translation>筛选行</translation>
    </message>
    <message>
      <source>Filter rows, derive a column, tidy values or bring in another table.</source>
      <translation>筛选行、派生列、整理取值或引入另一个表。</translation>
    </message>
    <message>
      <source>Filter this column…</source>
      <translation>筛选此列…</translation>
    </message>
    <message>
      <source>Final test</source>
      <translation>最终测试</translation>
    </message>
    <message>
      <source>Final test on {which}: {metric} {score} (95% interval {low} to {high}), against {folds} in cross-validation.</source>
      <translation>最终测试（{which}）：{metric} {score}（95% 区间 {low} 至 {high}），交叉验证为 {folds}。</translation>
    </message>
    <message>
      <source>Find columns</source>
      <translation>查找列</translation>
    </message>
    <message>
      <source>Find the columns</source>
      <translation>查找关键列</translation>
    </message>
    <message>
      <source>Finding</source>
      <translation>结论</translation>
    </message>
    <message>
      <source>Finding rows…</source>
      <translation>正在查找行…</translation>
    </message>
    <message>
      <source>Finding the columns that matter</source>
      <translation>正在查找关键列</translation>
    </message>
    <message>
      <source>Finding the reasons</source>
      <translation>正在查找原因</translation>
    </message>
    <message>
      <source>Finding the reasons…</source>
      <translation>正在查找原因…</translation>
    </message>
    <message>
      <source>Folds</source>
      <translation>折数</translation>
    </message>
    <message>
      <source>For a dropped column, another that carries its information, and how much of it.</source>
      <translation>对于去除的列，指含有其信息的另一列及所含的比例。</translation>
    </message>
    <message>
      <source>For a member, summed over the cores.</source>
      <translation>对成员而言，是各核心用时之和。</translation>
    </message>
    <message>
      <source>For the log-odds of {label}, start at {start} ({chance}) and add each column's effect.</source>
      <translation>从 {start}（{chance}）开始，加上每一列的效应，即得{label}的对数几率。</translation>
    </message>
    <message>
      <source>For the score of {label}, start at {start} ({chance}) and add each column's effect. A class's chance is in proportion to exp(score).</source>
      <translation>从 {start}（{chance}）开始，加上每一列的效应，即得{label}的分数。各类别的概率与 exp(分数) 成正比。</translation>
    </message>
    <message>
      <source>For {share:.1%} of rows, the five nearest rows point to another range. With shuffled values, it would be {chance:.1%}.</source>
      <translation>{share:.1%} 的行与最近五行的多数区间不同。打乱数值后为 {chance:.1%}。</translation>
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
      <source>Forest: chance of {label}</source>
      <translation>森林：{label} 的概率</translation>
    </message>
    <message>
      <source>Forest: true class</source>
      <translation>森林：真实类别</translation>
    </message>
    <message>
      <source>Format</source>
      <translation>格式</translation>
    </message>
    <message>
      <source>Formula</source>
      <translation>公式</translation>
    </message>
    <message>
      <source>Found</source>
      <translation>找到</translation>
    </message>
    <message>
      <source>Found {cells} with a stray quotation mark, which was kept as text: {examples}.</source>
      <translation>发现 {cells}含有多余的引号，已作为文本保留：{examples}。</translation>
    </message>
    <message>
      <source>Found {rows} with too few cells, the first being {first}; the last cells count as missing.</source>
      <translation>有 {rows}的单元格不足，首个为{first}；末尾的单元格按缺失处理。</translation>
    </message>
    <message>
      <source>Friday</source>
      <translation>星期五</translation>
    </message>
    <message>
      <source>From</source>
      <translation>从</translation>
    </message>
    <message>
      <source>From 1 for Monday to 7 for Sunday.</source>
      <translation>星期一为 1，星期日为 7。</translation>
    </message>
    <message>
      <source>From most useful to least.</source>
      <translation>按作用从大到小排列。</translation>
    </message>
    <message>
      <source>From run {first} to run {second}: {changes}.</source>
      <translation>从第 {first} 次到第 {second} 次运行：{changes}。</translation>
    </message>
    <message>
      <source>From the lowest prediction to the highest</source>
      <translation>从最低预测到最高预测</translation>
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
      <source>From {low} to {high}, median {median}, mean {mean}</source>
      <translation>从 {low} 到 {high}，中位数 {median}，平均 {mean}</translation>
    </message>
    <message>
      <source>Full name</source>
      <translation>姓名</translation>
    </message>
    <message>
      <source>Functions</source>
      <translation>函数</translation>
    </message>
    <message>
      <source>Gains</source>
      <translation>增益</translation>
    </message>
    <message>
      <source>Gaussian process</source>
      <translation>高斯过程</translation>
    </message>
    <message>
      <source>Generation</source>
      <translation>代数</translation>
    </message>
    <message>
      <source>Generation {number}</source>
      <translation>第 {number} 代</translation>
    </message>
    <message>
      <source>Generations</source>
      <translation>进化代数</translation>
    </message>
    <message>
      <source>Get more rows</source>
      <translation>收集更多的行</translation>
    </message>
    <message>
      <source>Getting started</source>
      <translation>入门</translation>
    </message>
    <message>
      <source>Gini</source>
      <translation>基尼系数</translation>
    </message>
    <message>
      <source>Gini rates the ranking: 0 is guessing, 1 is perfect.</source>
      <translation>基尼系数衡量排序：0 为盲猜，1 为完美。</translation>
    </message>
    <message>
      <source>Give each row a range that holds {share} of the time</source>
      <translation>为每行给出有 {share} 把握的范围</translation>
    </message>
    <message>
      <source>Give one file for the related table “{name}”, not several.</source>
      <translation>关联表“{name}”只能对应一个文件，不能是多个。</translation>
    </message>
    <message>
      <source>Give several categories one name.</source>
      <translation>给多个类别同一个名称。</translation>
    </message>
    <message>
      <source>Give the file's codes for “no value” as gaps.</source>
      <translation>文件中表示“无值”的代码请作为空缺提供。</translation>
    </message>
    <message>
      <source>Give the value's label, not its code.</source>
      <translation>请提供值的标签，而非代码。</translation>
    </message>
    <message>
      <source>Go ahead and run</source>
      <translation>可以直接运行</translation>
    </message>
    <message>
      <source>Go back to this step's defaults.</source>
      <translation>恢复此步骤的默认设置。</translation>
    </message>
    <message>
      <source>Go on evolving from here</source>
      <translation>从这里继续进化</translation>
    </message>
    <message>
      <source>Group or rename categories</source>
      <translation>合并或重命名类别</translation>
    </message>
    <message>
      <source>Guessing</source>
      <translation>盲猜</translation>
    </message>
    <message>
      <source>Guessing by class sizes</source>
      <translation>按类别大小盲猜</translation>
    </message>
    <message>
      <source>Guessing gives {score}.</source>
      <translation>盲猜可得 {score}。</translation>
    </message>
    <message>
      <source>Guessing is off by {error}.</source>
      <translation>盲猜的误差为 {error}。</translation>
    </message>
    <message>
      <source>Guessing one value</source>
      <translation>盲猜同一个值</translation>
    </message>
    <message>
      <source>Guessing: {score}</source>
      <translation>盲猜：{score}</translation>
    </message>
    <message>
      <source>Half of the rows are within {error}.</source>
      <translation>一半的行误差不超过 {error}。</translation>
    </message>
    <message>
      <source>Half of these rows have a narrower range.</source>
      <translation>这些行中有一半的范围比它更窄。</translation>
    </message>
    <message>
      <source>Hard</source>
      <translation>困难</translation>
    </message>
    <message>
      <source>He Tao, Zhang Hongwei and Zou Shurong</source>
      <translation>何涛、张洪伟、邹书蓉</translation>
    </message>
    <message>
      <source>Header row</source>
      <translation>表头行</translation>
    </message>
    <message>
      <source>Header row 0 means that the table has no header.</source>
      <translation>表头行为 0 表示表格没有表头。</translation>
    </message>
    <message>
      <source>Held-out error (%)</source>
      <translation>留出错误率（%）</translation>
    </message>
    <message>
      <source>Held-out log loss</source>
      <translation>留出对数损失</translation>
    </message>
    <message>
      <source>Held-out rows</source>
      <translation>留出行</translation>
    </message>
    <message>
      <source>Held-out {metric}</source>
      <translation>留出 {metric}</translation>
    </message>
    <message>
      <source>Held-out {metric} {score}.</source>
      <translation>留出行上的{metric}为 {score}。</translation>
    </message>
    <message>
      <source>Held-out {metric} {score}; {model} has {other}.</source>
      <translation>留出行上的{metric}为 {score}；{model}为 {other}。</translation>
    </message>
    <message>
      <source>Help topics</source>
      <translation>帮助主题</translation>
    </message>
    <message>
      <source>Here each row counts once, while the expected figures are weighted by {name}.</source>
      <translation>这里每行只计一次，而预期数字是按{name}加权的。</translation>
    </message>
    <message>
      <source>High</source>
      <translation>上限</translation>
    </message>
    <message>
      <source>Higher than in {share:.0%} of reference tables (grey)</source>
      <translation>高于 {share:.0%} 的参照表（灰色）</translation>
    </message>
    <message>
      <source>Highest prediction</source>
      <translation>预测上限</translation>
    </message>
    <message>
      <source>Histogram</source>
      <translation>直方图</translation>
    </message>
    <message>
      <source>History</source>
      <translation>历史</translation>
    </message>
    <message>
      <source>How closely this column alone goes with the target, from 0 to 1. Click to rank.</source>
      <translation>该列单独与目标的关联程度，从 0 到 1。点击可排序。</translation>
    </message>
    <message>
      <source>How each model learns, averaged over the folds</source>
      <translation>各模型的学习过程（各折平均）</translation>
    </message>
    <message>
      <source>How far each column moves the prediction</source>
      <translation>各列对预测的影响</translation>
    </message>
    <message>
      <source>How good the answer is</source>
      <translation>答案有多可靠</translation>
    </message>
    <message>
      <source>How hard the problem is</source>
      <translation>问题有多难</translation>
    </message>
    <message>
      <source>How it is given</source>
      <translation>提供方式</translation>
    </message>
    <message>
      <source>How it is made</source>
      <translation>生成方式</translation>
    </message>
    <message>
      <source>How large will {target} be?</source>
      <translation>{target}会是多少？</translation>
    </message>
    <message>
      <source>How likely is {target} to be {label}?</source>
      <translation>{target}为{label}的可能性有多大？</translation>
    </message>
    <message>
      <source>How many intervals each number is cut into.</source>
      <translation>每个数值列划分为多少个区间。</translation>
    </message>
    <message>
      <source>How many of {subject} are here.</source>
      <translation>这里有多少{subject}。</translation>
    </message>
    <message>
      <source>How many rows to leave to a person</source>
      <translation>多少行留给人工</translation>
    </message>
    <message>
      <source>How many times a new year, month, day or other unit begins between two dates.</source>
      <translation>两个日期之间跨过了几次年、月、日或其他单位的起点。</translation>
    </message>
    <message>
      <source>How many times as common the class is among the matching rows as among all rows.</source>
      <translation>该类别在匹配行中的比例是在全部行中的几倍。</translation>
    </message>
    <message>
      <source>How numbers are cut into intervals.</source>
      <translation>将数值划分为区间的方法。</translation>
    </message>
    <message>
      <source>How numbers are cut into ranges</source>
      <translation>数值的分段方式</translation>
    </message>
    <message>
      <source>How often the column is kept when the search is repeated on part of the rows.</source>
      <translation>在部分行上重复搜索时，该列被保留的频率。</translation>
    </message>
    <message>
      <source>How often the range holds</source>
      <translation>落在范围内的比例</translation>
    </message>
    <message>
      <source>How often the range holds, by size of the prediction</source>
      <translation>按预测值大小看落在范围内的比例</translation>
    </message>
    <message>
      <source>How sharply the reduct marks out each class</source>
      <translation>约简对各类别的刻画精度</translation>
    </message>
    <message>
      <source>How sharply the reduct marks out each range of the target</source>
      <translation>约简对目标各范围的刻画精度</translation>
    </message>
    <message>
      <source>How soon each run finds them</source>
      <translation>各次运行多快找到它们</translation>
    </message>
    <message>
      <source>How the errors are spread</source>
      <translation>误差的分布</translation>
    </message>
    <message>
      <source>How the prediction moves</source>
      <translation>预测如何变化</translation>
    </message>
    <message>
      <source>How the table was prepared</source>
      <translation>表格的准备过程</translation>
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
      <source>How to reproduce this</source>
      <translation>如何复现</translation>
    </message>
    <message>
      <source>How to score</source>
      <translation>计分方法</translation>
    </message>
    <message>
      <source>IV</source>
      <translation>IV</translation>
    </message>
    <message>
      <source>If</source>
      <translation>如果</translation>
    </message>
    <message>
      <source>If the model was trained on these rows, their score is not a fair test.</source>
      <translation>如果模型正是用这些行训练的，这个得分就不是公平的检验。</translation>
    </message>
    <message>
      <source>Import settings</source>
      <translation>导入设置</translation>
    </message>
    <message>
      <source>Import settings…</source>
      <translation>导入设置…</translation>
    </message>
    <message>
      <source>In capitals.</source>
      <translation>转为大写。</translation>
    </message>
    <message>
      <source>In cross-validation. {headline}. {detail}</source>
      <translation>交叉验证的结果。{headline}。{detail}</translation>
    </message>
    <message>
      <source>In lower case.</source>
      <translation>转为小写。</translation>
    </message>
    <message>
      <source>In per cent: 12.5 for 12.5%.</source>
      <translation>百分数：12.5% 写作 12.5。</translation>
    </message>
    <message>
      <source>In place of {name}, add a number of days or use DATEADD.</source>
      <translation>请加上天数或使用 DATEADD 来代替 {name}。</translation>
    </message>
    <message>
      <source>In place of {name}, write LEAST or GREATEST of a row's values.</source>
      <translation>请用 LEAST 或 GREATEST 代替 {name}，比较同一行的各个值。</translation>
    </message>
    <message>
      <source>In place of {name}, write MAKE_DATE(year, month, day) or CAST(… AS DATE).</source>
      <translation>请用 MAKE_DATE(year, month, day) 或 CAST(… AS DATE) 代替 {name}。</translation>
    </message>
    <message>
      <source>In place of {name}, write value IS NULL, or COALESCE to fill a gap.</source>
      <translation>请用“值 IS NULL”代替 {name}，或用 COALESCE 填补缺失值。</translation>
    </message>
    <message>
      <source>In place of {part}, write a whole number from {least} to {most}.</source>
      <translation>请把 {part} 改为 {least} 到 {most} 的整数。</translation>
    </message>
    <message>
      <source>In place of {part}, write one character.</source>
      <translation>请把 {part} 改为一个字符。</translation>
    </message>
    <message>
      <source>In place of {part}, write one of these: {choices}.</source>
      <translation>请把 {part} 改为以下之一：{choices}。</translation>
    </message>
    <message>
      <source>In place of {part}, write some text in single quotes.</source>
      <translation>请把 {part} 改为单引号中的文本。</translation>
    </message>
    <message>
      <source>In range</source>
      <translation>在范围内</translation>
    </message>
    <message>
      <source>In that file an empty cell is a gap, and text that a spreadsheet would run as a formula has an apostrophe before it, which is no part of the value.</source>
      <translation>该文件中的空单元格表示空缺；会被电子表格当作公式运行的文本前加有撇号，撇号不属于该值。</translation>
    </message>
    <message>
      <source>In the core</source>
      <translation>属于核</translation>
    </message>
    <message>
      <source>In the final test “{file}”: {remark}</source>
      <translation>在最终测试“{file}”中：{remark}</translation>
    </message>
    <message>
      <source>In the final test, “{name}” is not a number.</source>
      <translation>最终测试中的“{name}”不是数值。</translation>
    </message>
    <message>
      <source>In the final test: {remark}</source>
      <translation>在最终测试中：{remark}</translation>
    </message>
    <message>
      <source>In training {share} of the rows had a match; check that “{file}” covers these.</source>
      <translation>训练时有 {share} 的行找到匹配；请检查“{file}”是否涵盖这些行。</translation>
    </message>
    <message>
      <source>In training, rows of “{file}” counted before {as_of}; give the date for these rows (--as-of DATE or --as-of COL).</source>
      <translation>训练时只计入“{file}”中{as_of}之前的行；请为这些行指定日期 (--as-of DATE or --as-of COL)。</translation>
    </message>
    <message>
      <source>In use</source>
      <translation>当前使用</translation>
    </message>
    <message>
      <source>In {column}, read {values} as a gap</source>
      <translation>在 {column} 中将 {values} 视为缺失值</translation>
    </message>
    <message>
      <source>In {column}, rename {changes}</source>
      <translation>在 {column} 中重命名 {changes}</translation>
    </message>
    <message>
      <source>In {rows}, “{name}” is a limit, which is taken as the value: {cells}.</source>
      <translation>在 {rows}中，“{name}”是一个界限，按该界限取值：{cells}。</translation>
    </message>
    <message>
      <source>In {unit}.</source>
      <translation>单位为 {unit}。</translation>
    </message>
    <message>
      <source>In “{file}”, keys in “{name}” such as {cell} were rounded when they were saved; export that column as text.</source>
      <translation>“{file}”的“{name}”中，{cell}等键在保存时被舍入了；请把该列导出为文本。</translation>
    </message>
    <message>
      <source>In “{file}”, “{name}” counts only once it has passed; make sure that the other columns were not changed after the as-of date.</source>
      <translation>在“{file}”中，“{name}”要到该日期过后才计入；请确认其他列在截止日期之后没有被改动。</translation>
    </message>
    <message>
      <source>In “{file}”, “{name}” is missing in {rows}, which cannot count.</source>
      <translation>在“{file}”中，有{rows}缺少“{name}”，无法计入。</translation>
    </message>
    <message>
      <source>In “{file}”: {remark}</source>
      <translation>在“{file}”中：{remark}</translation>
    </message>
    <message>
      <source>In “{name}”, a cell such as {cell} counts as its first date.</source>
      <translation>在“{name}”中，{cell}这样的单元格以其第一个日期为准。</translation>
    </message>
    <message>
      <source>In “{name}”, a cell such as {cell} counts as its limit.</source>
      <translation>在“{name}”中，{cell}这样的单元格按其界限值计。</translation>
    </message>
    <message>
      <source>In “{name}”, a cell such as {cell} is a debit (DR), which is negative, or a credit (CR).</source>
      <translation>在“{name}”中，{cell}这样的单元格是借方 (DR) 或贷方 (CR)，借方计为负数。</translation>
    </message>
    <message>
      <source>In “{name}”, a number such as {cell} is read as a date.</source>
      <translation>在“{name}”中，{cell}这样的数字按日期读取。</translation>
    </message>
    <message>
      <source>In “{name}”, amounts in “{unit}” are converted to “{target}”.</source>
      <translation>在“{name}”中，以“{unit}”为单位的数值已换算为“{target}”。</translation>
    </message>
    <message>
      <source>In “{name}”, amounts in “{unit}” cannot be converted to “{target}”.</source>
      <translation>在“{name}”中，以“{unit}”为单位的数值无法换算为“{target}”。</translation>
    </message>
    <message>
      <source>In “{name}”, fractions are read as percentages: 0.135 is 13.5%.</source>
      <translation>在“{name}”中，小数按百分比读取：0.135 即 13.5%。</translation>
    </message>
    <message>
      <source>In “{name}”, numbers without a unit are taken to be in “{unit}” like the others.</source>
      <translation>在“{name}”中，没有单位的数字与其他数字一样，按“{unit}”计。</translation>
    </message>
    <message>
      <source>In “{name}”, rows {first} to {last} seem to have another date order than the rows before; choose the date order (--date-order dmy or mdy).</source>
      <translation>“{name}”中第 {first} 至 {last} 行的日期顺序似乎与前面的行不同；请选择日期顺序 (--date-order dmy or mdy)。</translation>
    </message>
    <message>
      <source>In “{name}”, rows {first} to {last} seem to have another decimal mark than the rows before; choose the decimal mark (--decimal point or comma).</source>
      <translation>“{name}”中第 {first} 至 {last} 行的小数点似乎与前面的行不同；请选择小数点符号 (--decimal point or comma)。</translation>
    </message>
    <message>
      <source>In “{name}”, spellings such as “{rare}” and {usual} count as one; you can match case (--case COL=match).</source>
      <translation>在“{name}”中，“{rare}”与{usual}这类写法被视为同一个值；您可以区分大小写 (--case COL=match)。</translation>
    </message>
    <message>
      <source>In “{name}”, spellings that differ only slightly count as one, such as “{rare}” and {usual}.</source>
      <translation>在“{name}”中，仅有细微差别的写法视为同一个值，例如“{rare}”和{usual}。</translation>
    </message>
    <message>
      <source>In “{name}”, the letter in a cell such as {cell} multiplies its number.</source>
      <translation>在“{name}”中，{cell}这样的单元格里的字母表示倍数。</translation>
    </message>
    <message>
      <source>In “{name}”, the mark in {cell} could set off thousands or decimals; choose the decimal mark (--decimal point or comma).</source>
      <translation>在“{name}”中，{cell}里的符号可能是千位分隔符，也可能是小数点；请选择小数点符号 (--decimal point or comma)。</translation>
    </message>
    <message>
      <source>In “{name}”, times are converted to the zone {zone}.</source>
      <translation>在“{name}”中，时间已换算到时区 {zone}。</translation>
    </message>
    <message>
      <source>In “{name}”, {cell} could have the day or the month first; choose the date order (--date-order dmy or mdy).</source>
      <translation>在“{name}”中，{cell}可能是日在前，也可能是月在前；请选择日期顺序 (--date-order dmy or mdy)。</translation>
    </message>
    <message>
      <source>In “{name}”, {cell} could have the year, the day or the month first; choose the date order (--date-order ymd, dmy or mdy).</source>
      <translation>在“{name}”中，{cell}可能是年、日或月在前；请选择日期顺序 (--date-order ymd, dmy or mdy)。</translation>
    </message>
    <message>
      <source>In “{name}”, {cell} does not fit the declared date format {pattern}, so such cells are read by their look.</source>
      <translation>在“{name}”中，{cell}不符合声明的日期格式 {pattern}，因此这类单元格按其写法读取。</translation>
    </message>
    <message>
      <source>In “{name}”, {cell} is read as minutes and seconds; if it means hours and minutes, choose the unit h (--unit COL=h).</source>
      <translation>在“{name}”中，{cell}按分和秒读取；如果它表示小时和分钟，请选择单位 h (--unit COL=h)。</translation>
    </message>
    <message>
      <source>In “{name}”, {old} became “{new}”.</source>
      <translation>在“{name}”中，{old} 改为“{new}”。</translation>
    </message>
    <message>
      <source>In “{name}”, {values} count as different values; you can ignore case (--case COL=ignore).</source>
      <translation>在“{name}”中，{values}被视为不同的值；您可以忽略大小写 (--case COL=ignore)。</translation>
    </message>
    <message>
      <source>In “{name}”, {values} counted as a gap.</source>
      <translation>在“{name}”中，{values} 被视为缺失值。</translation>
    </message>
    <message>
      <source>In “{name}”, “{cell}” is read as {taken}; if it means {other}, choose the decimal mark (--decimal {mark}).</source>
      <translation>在“{name}”中，“{cell}”被读作 {taken}；如果它表示 {other}，请选择小数点符号 (--decimal {mark})。</translation>
    </message>
    <message>
      <source>Inconsistency</source>
      <translation>不一致性</translation>
    </message>
    <message>
      <source>Inconsistent</source>
      <translation>不一致</translation>
    </message>
    <message>
      <source>Increasing: all else equal, {quantity} never falls as this column grows. Decreasing: it never rises.</source>
      <translation>递增：其他条件不变时，此列增大，{quantity}绝不会下降。递减：绝不会上升。</translation>
    </message>
    <message>
      <source>Influence</source>
      <translation>影响力</translation>
    </message>
    <message>
      <source>Information value</source>
      <translation>信息值</translation>
    </message>
    <message>
      <source>Information value: under 0.1 is weak, and over 0.3 strong.</source>
      <translation>信息值：低于 0.1 为弱，高于 0.3 为强。</translation>
    </message>
    <message>
      <source>Inputs</source>
      <translation>输入</translation>
    </message>
    <message>
      <source>Intervals</source>
      <translation>区间</translation>
    </message>
    <message>
      <source>Iris</source>
      <translation>鸢尾花</translation>
    </message>
    <message>
      <source>Is {column} known before the outcome?</source>
      <translation>{column}在结果出现之前就知道吗？</translation>
    </message>
    <message>
      <source>It costs {cost}, and the profit's 95% interval is {low} to {high}.</source>
      <translation>花费 {cost}，利润的 95% 区间为 {low} 至 {high}。</translation>
    </message>
    <message>
      <source>It decides by your choices on Decision.</source>
      <translation>它按你在“决策”中的选择做判断。</translation>
    </message>
    <message>
      <source>It explains {share} of the variation in {target} ({score}).</source>
      <translation>它解释了{target}变异的 {share}（{score}）。</translation>
    </message>
    <message>
      <source>It gives scores alone: no reasons, no flags for review and no warning of drift.</source>
      <translation>它只给出评分：没有原因、复核标记或漂移警告。</translation>
    </message>
    <message>
      <source>It ran to its end.</source>
      <translation>已完整运行。</translation>
    </message>
    <message>
      <source>It reads {names}.</source>
      <translation>它使用{names}。</translation>
    </message>
    <message>
      <source>It uses {used:,} of the {offered:,} input columns.</source>
      <translation>它使用了 {offered:,} 个输入列中的 {used:,} 个。</translation>
    </message>
    <message>
      <source>Its model</source>
      <translation>其模型</translation>
    </message>
    <message>
      <source>Its predictions add up to {share} of the actual total.</source>
      <translation>预测值之和是实际总额的 {share}。</translation>
    </message>
    <message>
      <source>Its rows are dated by</source>
      <translation>该表的日期列</translation>
    </message>
    <message>
      <source>Join the selected bin and the one below.</source>
      <translation>把所选分箱与其下方的分箱合并。</translation>
    </message>
    <message>
      <source>KS is how far the best cut parts the classes: 0 to 1.</source>
      <translation>KS 是最佳截点把两类分开的程度：0 至 1。</translation>
    </message>
    <message>
      <source>Keep all {count} columns</source>
      <translation>保留全部 {count} 列</translation>
    </message>
    <message>
      <source>Keep both</source>
      <translation>保留两者</translation>
    </message>
    <message>
      <source>Keep both columns</source>
      <translation>两列都保留</translation>
    </message>
    <message>
      <source>Keep only columns that correlate with another by more than</source>
      <translation>只保留与其他某列的相关系数高于此值的列</translation>
    </message>
    <message>
      <source>Keep or drop this column, whatever the search finds.</source>
      <translation>无论搜索结果如何，都保留或排除此列。</translation>
    </message>
    <message>
      <source>Keep related rows on one side of every split.</source>
      <translation>每次划分时，让相关的行留在同一侧。</translation>
    </message>
    <message>
      <source>Keep rows that look like notes or totals.</source>
      <translation>保留看起来像备注或合计的行。</translation>
    </message>
    <message>
      <source>Keep rows where</source>
      <translation>保留的行满足</translation>
    </message>
    <message>
      <source>Keep rows where {condition}</source>
      <translation>保留满足 {condition} 的行</translation>
    </message>
    <message>
      <source>Keep together</source>
      <translation>归为一组</translation>
    </message>
    <message>
      <source>Keeping {kept} of {count} columns adds {cost} to the error</source>
      <translation>只保留 {count} 列中的 {kept} 列，误差增加 {cost}</translation>
    </message>
    <message>
      <source>Keeping {kept} of {count} columns costs {cost}</source>
      <translation>只保留 {count} 列中的 {kept} 列，代价为{cost}</translation>
    </message>
    <message>
      <source>Keeps {kept:,} of {rows} ({share:.1%}) for training.</source>
      <translation>保留 {rows}中的 {kept:,} 行（{share:.1%}）用于训练。</translation>
    </message>
    <message>
      <source>Kept</source>
      <translation>已保留</translation>
    </message>
    <message>
      <source>Kept columns</source>
      <translation>保留的列</translation>
    </message>
    <message>
      <source>Kept, but too rare to learn or score well: {classes}.</source>
      <translation>以下类别已保留，但行数太少，难以可靠地学习或评估：{classes}。</translation>
    </message>
    <message>
      <source>Kept, other table</source>
      <translation>已保留，来自其他表格</translation>
    </message>
    <message>
      <source>Kept, though they may distort the model and its score: {rows} whose “{name}” looks like a typo or a code: {cells}. The others run from {low} to {high}.</source>
      <translation>已保留，但可能使模型及其得分失真：“{name}”像是录入错误或代码的 {rows}：{cells}。其余取值从 {low} 到 {high}。</translation>
    </message>
    <message>
      <source>Kernel model</source>
      <translation>核方法模型</translation>
    </message>
    <message>
      <source>Kernel model on logs</source>
      <translation>对数核模型</translation>
    </message>
    <message>
      <source>Key</source>
      <translation>键</translation>
    </message>
    <message>
      <source>Key column</source>
      <translation>键列</translation>
    </message>
    <message>
      <source>Key in the related table</source>
      <translation>关联表中的键</translation>
    </message>
    <message>
      <source>Keys of “{file}” must match in case and leading zeros, since some differ in no more.</source>
      <translation>“{file}”的键必须在大小写和前导零上一致，因为有些键仅在这些方面不同。</translation>
    </message>
    <message>
      <source>Kind</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>Kind of model: {model}.</source>
      <translation>模型类型：{model}。</translation>
    </message>
    <message>
      <source>Known categories</source>
      <translation>已知类别</translation>
    </message>
    <message>
      <source>Labelled rows get their held-out predictions; the others are scored as new.</source>
      <translation>有标签的行使用留出预测；其余的行按新数据评分。</translation>
    </message>
    <message>
      <source>Labels that are a surprise among the rows like them: {count:,} in {rows} checked.</source>
      <translation>在检查的 {rows}中，有 {count:,} 个标签在相似的行中显得反常。</translation>
    </message>
    <message>
      <source>Labels that are a surprise among the rows like them: {surprising:,} in {rows} checked. Noisy but correct labels can give that many too, so only the least believable are listed ({count:,}).</source>
      <translation>在检查的 {rows}中，有 {surprising:,} 个标签在相似的行中显得反常。标签正确但有噪声时也可能有这么多，因此只列出最不可信的（{count:,} 个）。</translation>
    </message>
    <message>
      <source>Large shift</source>
      <translation>大幅偏移</translation>
    </message>
    <message>
      <source>Later rows were predicted from earlier ones, as they will be in a run.</source>
      <translation>用较早的行预测较晚的行，与正式运行时相同。</translation>
    </message>
    <message>
      <source>Leaderboard</source>
      <translation>排行榜</translation>
    </message>
    <message>
      <source>Learn from only some of the rows.</source>
      <translation>只从部分行中学习。</translation>
    </message>
    <message>
      <source>Learn from these rows too.</source>
      <translation>也从这些行学习。</translation>
    </message>
    <message>
      <source>Learning curve</source>
      <translation>学习曲线</translation>
    </message>
    <message>
      <source>Learning curves</source>
      <translation>学习曲线</translation>
    </message>
    <message>
      <source>Learning from only the latest {share} of the rows does better, so each model does that; train again as new rows come in.</source>
      <translation>只学习最近 {share} 的行效果更好，因此每个模型都这样做；有新的行时请重新训练。</translation>
    </message>
    <message>
      <source>Learning rules</source>
      <translation>正在学习规则</translation>
    </message>
    <message>
      <source>Least correlation</source>
      <translation>最低相关系数</translation>
    </message>
    <message>
      <source>Least correlation of a column</source>
      <translation>列的最低相关性</translation>
    </message>
    <message>
      <source>Leave out</source>
      <translation>排除</translation>
    </message>
    <message>
      <source>Leave out any column that was changed after the as-of date.</source>
      <translation>凡在截止日期之后被改动过的列，都应排除。</translation>
    </message>
    <message>
      <source>Leave out…</source>
      <translation>排除…</translation>
    </message>
    <message>
      <source>Left out of “{file}”, as known only with “{name}”: {names}.</source>
      <translation>“{file}”中以下列随“{name}”才可知，因此未使用：{names}。</translation>
    </message>
    <message>
      <source>Left out, as unable to keep to a direction: {methods}.</source>
      <translation>因无法遵守方向而未参与：{methods}。</translation>
    </message>
    <message>
      <source>Left out, as unable to learn with weights: {methods}.</source>
      <translation>因不能带权重学习而未参与：{methods}。</translation>
    </message>
    <message>
      <source>Length of {name}</source>
      <translation>{name} 的长度</translation>
    </message>
    <message>
      <source>Less than</source>
      <translation>小于</translation>
    </message>
    <message>
      <source>Let Discern choose the number of columns.</source>
      <translation>由 Discern 选择列数。</translation>
    </message>
    <message>
      <source>Li Yan, Guo Jie and Fan Bin</source>
      <translation>李艳、郭劼、范斌</translation>
    </message>
    <message>
      <source>Li Yongli, Wang Hao and Jin Xizi</source>
      <translation>李永丽、王浩、金喜子</translation>
    </message>
    <message>
      <source>Lift</source>
      <translation>提升度</translation>
    </message>
    <message>
      <source>Lift: {value}× in the top tenth</source>
      <translation>提升度：前十分之一为 {value} 倍</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>LightGBM</source>
      <translation>LightGBM</translation>
    </message>
    <message>
      <source>Line {number:,} is not a whole JSON object; each row must be one, on a line of its own.</source>
      <translation>第 {number:,} 行不是完整的 JSON 对象；每条记录须为一个对象，并独占一行。</translation>
    </message>
    <message>
      <source>Line {number:,} of the JSON file has the same key twice.</source>
      <translation>JSON 文件第 {number:,} 行有重复的键。</translation>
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
      <source>Link</source>
      <translation>关联</translation>
    </message>
    <message>
      <source>List only so many of the best rows.</source>
      <translation>只列出最好的这么多行。</translation>
    </message>
    <message>
      <source>Log loss</source>
      <translation>对数损失</translation>
    </message>
    <message>
      <source>Log loss rates the probabilities: 0 is perfect.</source>
      <translation>对数损失衡量概率的好坏：0 为完美。</translation>
    </message>
    <message>
      <source>Logistic regression</source>
      <translation>逻辑回归</translation>
    </message>
    <message>
      <source>Logistic regression, with PCA</source>
      <translation>逻辑回归（PCA）</translation>
    </message>
    <message>
      <source>Look for</source>
      <translation>要找的类别</translation>
    </message>
    <message>
      <source>Look for more telling columns</source>
      <translation>寻找更有用的列</translation>
    </message>
    <message>
      <source>Look up or summarise another table, such as orders by customer.</source>
      <translation>查找或汇总另一个表，例如各客户的订单。</translation>
    </message>
    <message>
      <source>Look up {file} by {key}</source>
      <translation>按 {key} 查找 {file}</translation>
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
      <source>Looking for values that stand out</source>
      <translation>正在查找反常的数值</translation>
    </message>
    <message>
      <source>Looking for weak segments</source>
      <translation>正在查找薄弱的细分群体</translation>
    </message>
    <message>
      <source>Looking for weak segments…</source>
      <translation>正在查找薄弱的细分群体…</translation>
    </message>
    <message>
      <source>Low</source>
      <translation>下限</translation>
    </message>
    <message>
      <source>Lowers it</source>
      <translation>降低预测值</translation>
    </message>
    <message>
      <source>Lowest prediction</source>
      <translation>预测下限</translation>
    </message>
    <message>
      <source>MAE is the average miss: 0 is perfect.</source>
      <translation>MAE 是平均误差：0 为完美。</translation>
    </message>
    <message>
      <source>Macro F1</source>
      <translation>宏平均 F1</translation>
    </message>
    <message>
      <source>Made with</source>
      <translation>生成工具</translation>
    </message>
    <message>
      <source>Main reasons</source>
      <translation>主要原因</translation>
    </message>
    <message>
      <source>Make it the target.</source>
      <translation>将它设为目标。</translation>
    </message>
    <message>
      <source>Make sure that {names} are known before the outcome is. If one is not, the scores here will not hold in use.</source>
      <translation>请确认{names}在结果出现之前就已知道。否则，这里的得分在实际使用中不会成立。</translation>
    </message>
    <message>
      <source>Make these inputs yourself, from the rows of “{file}” whose “{related_key}” is the row's “{key}”. Gaps are skipped. Without such rows, counts and totals are 0 and all else is a gap; without a key, all are gaps.</source>
      <translation>请自行生成这些输入：取“{file}”中“{related_key}”等于本行“{key}”的行，并跳过缺失值。没有这样的行时，计数和合计为 0，其余为缺失值；没有键时，全部为缺失值。</translation>
    </message>
    <message>
      <source>Makes a gap in {rows}. {figures}.</source>
      <translation>将有 {rows}变为缺失。{figures}。</translation>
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
      <source>Mark as gap</source>
      <translation>标为缺失</translation>
    </message>
    <message>
      <source>Mark boundary (○) and inconsistent (×) rows</source>
      <translation>标出边界行（○）和不一致行（×）</translation>
    </message>
    <message>
      <source>Mark values as gaps</source>
      <translation>将取值标为缺失</translation>
    </message>
    <message>
      <source>Match case</source>
      <translation>区分大小写</translation>
    </message>
    <message>
      <source>Matching {name}</source>
      <translation>正在匹配 {name}</translation>
    </message>
    <message>
      <source>May be guessing</source>
      <translation>可能只是盲猜</translation>
    </message>
    <message>
      <source>May hold training rows</source>
      <translation>可包含训练行</translation>
    </message>
    <message>
      <source>Mean</source>
      <translation>平均</translation>
    </message>
    <message>
      <source>Mean change in probability (points)</source>
      <translation>概率的平均变化（百分点）</translation>
    </message>
    <message>
      <source>Mean change in {target}</source>
      <translation>{target} 的平均变化</translation>
    </message>
    <message>
      <source>Meaning</source>
      <translation>含义</translation>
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
      <source>Measure the model on another table that has the target.</source>
      <translation>在另一个含目标列的表格上评估模型。</translation>
    </message>
    <message>
      <source>Measured by cross-validation on {rows}.</source>
      <translation>由交叉验证测得：{rows}。</translation>
    </message>
    <message>
      <source>Measured on a final test that training never saw: {which}.</source>
      <translation>在训练从未见过的最终测试上测得：{which}。</translation>
    </message>
    <message>
      <source>Measured on all {rows}.</source>
      <translation>度量了全部 {rows}。</translation>
    </message>
    <message>
      <source>Measured on {measured:,} of {rows}.</source>
      <translation>度量了 {rows}中的 {measured:,} 行。</translation>
    </message>
    <message>
      <source>Measured on {rows}.</source>
      <translation>测量所用数据：{rows}。</translation>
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
      <source>Measuring how high and low values mix</source>
      <translation>正在度量高值与低值的混杂程度</translation>
    </message>
    <message>
      <source>Measuring how the classes mix</source>
      <translation>正在度量各类别的混杂程度</translation>
    </message>
    <message>
      <source>Measuring the model</source>
      <translation>正在评估模型</translation>
    </message>
    <message>
      <source>Measuring the reduct</source>
      <translation>正在度量约简</translation>
    </message>
    <message>
      <source>Median</source>
      <translation>中位数</translation>
    </message>
    <message>
      <source>Members</source>
      <translation>成员</translation>
    </message>
    <message>
      <source>Merge or leave out values.</source>
      <translation>合并或排除某些取值。</translation>
    </message>
    <message>
      <source>Merge with next</source>
      <translation>与下一箱合并</translation>
    </message>
    <message>
      <source>Method</source>
      <translation>方法</translation>
    </message>
    <message>
      <source>Missing</source>
      <translation>缺失</translation>
    </message>
    <message>
      <source>Missing ({count:,})</source>
      <translation>缺失（{count:,}）</translation>
    </message>
    <message>
      <source>Mistakes</source>
      <translation>错误</translation>
    </message>
    <message>
      <source>Mixed up</source>
      <translation>混淆比例</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Models</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Models and scores are weighted by “{name}”, so the {rows} tell as much as about {effective:,} equal ones. What describes the table itself still counts rows.</source>
      <translation>模型和得分按“{name}”加权，因此这 {rows}的信息量约相当于 {effective:,} 个等权行。对表格本身的描述仍按行计数。</translation>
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
      <source>Moderate shift</source>
      <translation>中度偏移</translation>
    </message>
    <message>
      <source>Monday</source>
      <translation>星期一</translation>
    </message>
    <message>
      <source>More rows may or may not help</source>
      <translation>更多的行不一定有帮助</translation>
    </message>
    <message>
      <source>More rows should help</source>
      <translation>更多的行应该有帮助</translation>
    </message>
    <message>
      <source>More rows would add little</source>
      <translation>更多的行帮助不大</translation>
    </message>
    <message>
      <source>Most are between {low} and {high}.</source>
      <translation>多数在 {low} 到 {high} 之间。</translation>
    </message>
    <message>
      <source>Most are {value}.</source>
      <translation>多数为 {value}。</translation>
    </message>
    <message>
      <source>Most columns</source>
      <translation>最多列数</translation>
    </message>
    <message>
      <source>Most columns on the card</source>
      <translation>评分卡的最多列数</translation>
    </message>
    <message>
      <source>Most rows have a value of “{target}” to themselves, so it is not a set of classes.</source>
      <translation>大多数行的“{target}”取值各不相同，因此它不是一组类别。</translation>
    </message>
    <message>
      <source>Most rows have the same value, which is then the best guess by MAE for nearly any row. To predict what a row is worth on average, aim for RMSE (--metric rmse).</source>
      <translation>大多数行的值相同，按 MAE 衡量，这个值几乎对任何一行都是最佳猜测。要预测一行平均值多少，请以 RMSE 为优化目标 (--metric rmse)。</translation>
    </message>
    <message>
      <source>Mostly under 20% on disputes</source>
      <translation>分歧行上多数不足 20%</translation>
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
      <source>Multiplicative model</source>
      <translation>乘法模型</translation>
    </message>
    <message>
      <source>Multiplies the odds of {label} by</source>
      <translation>{label}几率的倍数</translation>
    </message>
    <message>
      <source>Multiplies {target} by</source>
      <translation>{target} 的倍数</translation>
    </message>
    <message>
      <source>Mutation</source>
      <translation>变异概率</translation>
    </message>
    <message>
      <source>Naive Bayes</source>
      <translation>朴素贝叶斯</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Name the class to rank the rows by (--positive), one of {classes}.</source>
      <translation>请指明按哪个类别为各行排序 (--positive)，可选：{classes}。</translation>
    </message>
    <message>
      <source>Name the key of “{file}” (--on), which may be {keys}.</source>
      <translation>请指定“{file}”的键 (--on)，可能是{keys}。</translation>
    </message>
    <message>
      <source>Name the table as “name” or “schema.name”, not as “{name}” (--table).</source>
      <translation>表名应写作“name”或“schema.name”，而不是“{name}”（--table）。</translation>
    </message>
    <message>
      <source>Nearest neighbours</source>
      <translation>最近邻</translation>
    </message>
    <message>
      <source>Neighbourhoods are {share:.0%} as mixed as they could be. With shuffled labels, they would be {chance:.0%}.</source>
      <translation>邻域的混杂程度为最大可能值的 {share:.0%}。打乱标签后为 {chance:.0%}。</translation>
    </message>
    <message>
      <source>Neighbourhoods are {share:.0%} as mixed as they could be. With shuffled values, they would be {chance:.0%}.</source>
      <translation>邻域的混杂程度为最大可能值的 {share:.0%}。打乱数值后为 {chance:.0%}。</translation>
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
      <source>Network on pairs</source>
      <translation>列对神经网络</translation>
    </message>
    <message>
      <source>Network with embeddings</source>
      <translation>带嵌入的神经网络</translation>
    </message>
    <message>
      <source>Network, with PCA</source>
      <translation>神经网络（PCA）</translation>
    </message>
    <message>
      <source>Network: chance of {label}</source>
      <translation>神经网络：{label} 的概率</translation>
    </message>
    <message>
      <source>Network: true class against its rival</source>
      <translation>神经网络：真实类别对最强对手</translation>
    </message>
    <message>
      <source>New column</source>
      <translation>新列</translation>
    </message>
    <message>
      <source>New columns</source>
      <translation>新列</translation>
    </message>
    <message>
      <source>New name of the selected</source>
      <translation>所选取值的新名称</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>下一步</translation>
    </message>
    <message>
      <source>No Dask scheduler answers at “{address}”.</source>
      <translation>“{address}”处没有 Dask 调度器响应。</translation>
    </message>
    <message>
      <source>No choice of columns does clearly better than guessing</source>
      <translation>没有哪组列明显好于猜测</translation>
    </message>
    <message>
      <source>No column correlates with another by more than {least}; lower the filter or turn it off (--correlation).</source>
      <translation>没有哪两列的相关系数超过 {least}；请降低筛选阈值或关闭筛选 (--correlation)。</translation>
    </message>
    <message>
      <source>No column has clearly shifted since training, but the rows are few.</source>
      <translation>训练以来没有列明显偏移，但行数较少。</translation>
    </message>
    <message>
      <source>No column has shifted since training.</source>
      <translation>训练以来没有列发生偏移。</translation>
    </message>
    <message>
      <source>No column holds dates, so the final test cannot be the rows after one; name a column as the time order (--time), or set a share aside (--holdout).</source>
      <translation>没有含日期的列，无法把某日期之后的行作为最终测试；请指定一列作为时间顺序 (--time)，或留出一定比例 (--holdout)。</translation>
    </message>
    <message>
      <source>No column holds dates.</source>
      <translation>没有含日期的列。</translation>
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
      <source>No column is on the card.</source>
      <translation>评分卡上没有任何列。</translation>
    </message>
    <message>
      <source>No column of “{file}” is plainly its key; name it (--on COL, or --on COL=ITS_COL).</source>
      <translation>“{file}”中没有明显可作为键的列；请指定 (--on COL, or --on COL=ITS_COL)。</translation>
    </message>
    <message>
      <source>No column to show.</source>
      <translation>没有可显示的列。</translation>
    </message>
    <message>
      <source>No costs or campaign were entered, so this report puts no worth on it.</source>
      <translation>未输入代价或营销活动，因此本报告不估算其价值。</translation>
    </message>
    <message>
      <source>No generation yet</source>
      <translation>还没有完成任何一代</translation>
    </message>
    <message>
      <source>No key matches: “{name}” has values such as {cell}, but “{related}” in “{file}” has values such as {other}.</source>
      <translation>没有任何键匹配：“{name}”的值形如{cell}，而“{file}”中“{related}”的值形如{other}。</translation>
    </message>
    <message>
      <source>No label stands out</source>
      <translation>没有反常的标签</translation>
    </message>
    <message>
      <source>No limit</source>
      <translation>不限时</translation>
    </message>
    <message>
      <source>No matching row of “{file}” has its “{dated}” before {as_of}.</source>
      <translation>“{file}”中没有任何匹配行的“{dated}”早于{as_of}。</translation>
    </message>
    <message>
      <source>No model of this run fits: choose ONNX, or train a scorecard.</source>
      <translation>本次运行没有适用的模型：请选择 ONNX，或训练评分卡。</translation>
    </message>
    <message>
      <source>No model yet</source>
      <translation>还没有模型</translation>
    </message>
    <message>
      <source>No other reduct was found</source>
      <translation>未找到其他约简</translation>
    </message>
    <message>
      <source>No prediction</source>
      <translation>无法预测</translation>
    </message>
    <message>
      <source>No prediction is above {limit}.</source>
      <translation>预测值不高于 {limit}。</translation>
    </message>
    <message>
      <source>No prediction is below {limit}.</source>
      <translation>预测值不低于 {limit}。</translation>
    </message>
    <message>
      <source>No recent files</source>
      <translation>没有最近打开的文件</translation>
    </message>
    <message>
      <source>No results yet</source>
      <translation>还没有结果</translation>
    </message>
    <message>
      <source>No row can be scored in the order of the time column: {cause}.</source>
      <translation>无法按时间列的顺序为任何行评分：{cause}。</translation>
    </message>
    <message>
      <source>No row equals {part}; to find gaps, write IS NULL.</source>
      <translation>没有哪一行等于 {part}；要查找缺失值，请写 IS NULL。</translation>
    </message>
    <message>
      <source>No row falls in the range {range}, as “{name}” runs from {low} to {high}; choose other cuts, or from 2 to {most} equal ranges (--ranges).</source>
      <translation>没有任何行落在分段{range}内，“{name}”的取值从 {low} 到 {high}；请另选切分点，或等分为 2 到 {most} 段 (--ranges)。</translation>
    </message>
    <message>
      <source>No row of “{name}” holds {values}, which a step names.</source>
      <translation>“{name}”中没有任何行包含某个步骤所指定的 {values}。</translation>
    </message>
    <message>
      <source>No rows were set aside for a final test. New rows may differ from these.</source>
      <translation>没有为最终测试留出任何行。新数据可能与这些行不同。</translation>
    </message>
    <message>
      <source>No rule holds beyond chance</source>
      <translation>没有显著优于随机水平的规则</translation>
    </message>
    <message>
      <source>No segment has this figure</source>
      <translation>没有细分群体有此指标</translation>
    </message>
    <message>
      <source>No segment was found in which the model is clearly worse than elsewhere.</source>
      <translation>未发现模型明显差于别处的细分群体。</translation>
    </message>
    <message>
      <source>No table is open</source>
      <translation>尚未打开表格</translation>
    </message>
    <message>
      <source>No value</source>
      <translation>无值</translation>
    </message>
    <message>
      <source>No value stands out</source>
      <translation>没有反常的数值</translation>
    </message>
    <message>
      <source>No values</source>
      <translation>没有值</translation>
    </message>
    <message>
      <source>No: exclude it and run again</source>
      <translation>否：排除它并重新运行</translation>
    </message>
    <message>
      <source>None</source>
      <translation>无</translation>
    </message>
    <message>
      <source>None of these rows is sure enough to decide automatically.</source>
      <translation>这些行都不够确定，无法自动决定。</translation>
    </message>
    <message>
      <source>None of these rows is {label}. Above a probability of {threshold}, {alarms} are called so.</source>
      <translation>这些行中没有 {label}。概率高于 {threshold} 时，有 {alarms}被判为该类。</translation>
    </message>
    <message>
      <source>None was found on these rows.</source>
      <translation>在这些行上未发现风险。</translation>
    </message>
    <message>
      <source>Not even the best rows can be counted on to repay the cost of contacting them.</source>
      <translation>即使是最好的行，也不能指望收回联系成本。</translation>
    </message>
    <message>
      <source>Not in the final test: {rows} with no “{name}”, which count as training rows.</source>
      <translation>不在最终测试中：没有“{name}”的 {rows}，它们算作训练行。</translation>
    </message>
    <message>
      <source>Not kept</source>
      <translation>未保留</translation>
    </message>
    <message>
      <source>Not listed: {terms}.</source>
      <translation>未列出：{terms}。</translation>
    </message>
    <message>
      <source>Not reached</source>
      <translation>未进行到</translation>
    </message>
    <message>
      <source>Not scored</source>
      <translation>未评分</translation>
    </message>
    <message>
      <source>Not scored in the final test: {rows} outside the filter.</source>
      <translation>最终测试中未评分：筛选条件之外的 {rows}。</translation>
    </message>
    <message>
      <source>Not scored in the final test: {rows} whose “{name}” is missing or left out ({which}).</source>
      <translation>最终测试中未评分：“{name}”缺失或被排除的 {rows}（{which}）。</translation>
    </message>
    <message>
      <source>Not scored in the final test: {rows} whose “{name}” looks like a typo or a code ({which}).</source>
      <translation>最终测试中未评分：“{name}”疑似笔误或代码的 {rows}（{which}）。</translation>
    </message>
    <message>
      <source>Not scored in the final test: {rows}.</source>
      <translation>最终测试中未评分：{rows}。</translation>
    </message>
    <message>
      <source>Not scored: {rows} without a date.</source>
      <translation>未评分：缺少日期的 {rows}。</translation>
    </message>
    <message>
      <source>Not used for training: {rows} outside the filter {condition}, which leaves {left}.</source>
      <translation>未用于训练：筛选条件 {condition} 之外的 {rows}，剩余 {left} 行。</translation>
    </message>
    <message>
      <source>Not used for training: {rows} that you left out.</source>
      <translation>未用于训练：您排除的 {rows}。</translation>
    </message>
    <message>
      <source>Not used for training: {rows} whose “{name}” is not a finite number: {cells}.</source>
      <translation>未用于训练：“{name}”不是有限数值的 {rows}：{cells}。</translation>
    </message>
    <message>
      <source>Not used for training: {rows} whose “{name}” looks like a typo or a code: {cells}. The others run from {low} to {high}. Undo this if such values are true (--keep-extremes).</source>
      <translation>未用于训练：“{name}”像是录入错误或代码的 {rows}：{cells}。其余取值从 {low} 到 {high}。如果这些取值属实，请撤销 (--keep-extremes)。</translation>
    </message>
    <message>
      <source>Not used for training: {rows} with no “{name}” ({which}).</source>
      <translation>未用于训练：缺少“{name}”的 {rows}（{which}）。</translation>
    </message>
    <message>
      <source>Not used for training: {rows} with no “{name}”.</source>
      <translation>未用于训练：缺少“{name}”的 {rows}。</translation>
    </message>
    <message>
      <source>Not used: {rows} whose groups or copies would be both in training and in the final test. To use them, cut at a date (--holdout-after).</source>
      <translation>未使用：{rows}，其分组或副本会同时出现在训练和最终测试中。若要使用，请按日期切分 (--holdout-after)。</translation>
    </message>
    <message>
      <source>Not used: {rows} without a date.</source>
      <translation>未使用：缺少日期的 {rows}。</translation>
    </message>
    <message>
      <source>Not used: {rows}.</source>
      <translation>未使用：{rows}。</translation>
    </message>
    <message>
      <source>Not worked out yet</source>
      <translation>尚未计算</translation>
    </message>
    <message>
      <source>Nothing beats guessing on this table</source>
      <translation>在这张表上，没有模型胜过盲猜</translation>
    </message>
    <message>
      <source>Nothing is taken from {names} in “{file}”.</source>
      <translation>未使用“{file}”中的{names}。</translation>
    </message>
    <message>
      <source>Nothing to compare with</source>
      <translation>没有可比较的对象</translation>
    </message>
    <message>
      <source>Nothing to find in these rows</source>
      <translation>这些行中没有要找的对象</translation>
    </message>
    <message>
      <source>Nothing was exported.</source>
      <translation>未导出任何内容。</translation>
    </message>
    <message>
      <source>Nothing was set aside.</source>
      <translation>没有搁置任何内容。</translation>
    </message>
    <message>
      <source>Number</source>
      <translation>数值</translation>
    </message>
    <message>
      <source>Number of columns</source>
      <translation>列数</translation>
    </message>
    <message>
      <source>Number of columns to keep</source>
      <translation>保留的列数</translation>
    </message>
    <message>
      <source>Numbers</source>
      <translation>数值</translation>
    </message>
    <message>
      <source>Numbers with spaces between them.</source>
      <translation>用空格分隔的数值。</translation>
    </message>
    <message>
      <source>ONNX Runtime loads “{file}” in many languages. In Python, after “pip install onnxruntime”, this scores one row; longer arrays score more.</source>
      <translation>多种语言都能通过 ONNX Runtime 加载“{file}”。在 Python 中执行“pip install onnxruntime”后，以下代码可为一行评分；数组更长即可为多行评分。</translation>
    </message>
    <message>
      <source>ONNX, for a program or service</source>
      <translation>ONNX，用于程序或服务</translation>
    </message>
    <message>
      <source>Odds ratio</source>
      <translation>几率比</translation>
    </message>
    <message>
      <source>Of each call, offer or check, in any unit.</source>
      <translation>每次致电、优惠或核查的成本，单位不限。</translation>
    </message>
    <message>
      <source>Of that class</source>
      <translation>其中属于该类</translation>
    </message>
    <message>
      <source>Of the rows given this class, the share that are of it.</source>
      <translation>被判为该类别的行中，确实属于它的比例。</translation>
    </message>
    <message>
      <source>Of the rows of this class, the share that are found.</source>
      <translation>属于该类别的行中，被找出的比例。</translation>
    </message>
    <message>
      <source>Of the tenth of rows that the model ranks highest, {share} are {label}, against {usual} of all rows</source>
      <translation>在模型排名最高的十分之一行中，{share} 为{label}，而全部行中为 {usual}</translation>
    </message>
    <message>
      <source>Of the {rows} with a label, {accuracy} are right; {expected} was expected.</source>
      <translation>带标签的 {rows}中，{accuracy} 预测正确；预期为 {expected}。</translation>
    </message>
    <message>
      <source>Of the {rows} with a label, {outcome}.</source>
      <translation>在有标签的 {rows}中，{outcome}。</translation>
    </message>
    <message>
      <source>Of {count} possible summaries of “{file}”, the {limit} most basic are made.</source>
      <translation>“{file}”共有 {count} 种可能的汇总，只生成最基本的 {limit} 种。</translation>
    </message>
    <message>
      <source>Of {rows} checked, none has a label that is a surprise among the rows like it.</source>
      <translation>在检查的 {rows}中，没有哪一行的标签在相似的行中显得反常。</translation>
    </message>
    <message>
      <source>Of {rows} checked, none has a value far from what the other rows imply.</source>
      <translation>在检查的 {rows}中，没有哪一行的数值与其他行所推出的相差很远。</translation>
    </message>
    <message>
      <source>On average its predictions are {bias} too high.</source>
      <translation>预测值平均偏高 {bias}。</translation>
    </message>
    <message>
      <source>On average its predictions are {bias} too low.</source>
      <translation>预测值平均偏低 {bias}。</translation>
    </message>
    <message>
      <source>On disputes</source>
      <translation>分歧行准确率</translation>
    </message>
    <message>
      <source>On held-out rows a quick model is typically off by {score} ({measure}), against {full} with all.</source>
      <translation>在留出行上，快速模型的典型误差为 {score}（{measure}），使用全部列时为 {full}。</translation>
    </message>
    <message>
      <source>On held-out rows a quick model is typically off by {score} ({measure}).</source>
      <translation>在留出行上，快速模型的典型误差为 {score}（{measure}）。</translation>
    </message>
    <message>
      <source>On the boundary</source>
      <translation>位于边界</translation>
    </message>
    <message>
      <source>On the clock of the zone {zone}.</source>
      <translation>按 {zone} 时区的时间。</translation>
    </message>
    <message>
      <source>On the {rows} with a label, predictions are off by {error} on average, and {share} of the ranges hold the true value.</source>
      <translation>在带标签的 {rows}中，预测平均相差 {error}，{share} 的区间包含真实值。</translation>
    </message>
    <message>
      <source>On these rows, a lead of this size can still be luck.</source>
      <translation>在这些行上，这样的领先仍可能只是运气。</translation>
    </message>
    <message>
      <source>On these rows, the model is not clearly better than guessing</source>
      <translation>在这些行上，模型并不明显优于盲猜</translation>
    </message>
    <message>
      <source>One of the parts between separators, counted from 1.</source>
      <translation>按分隔符拆分后的某一段，从 1 算起。</translation>
    </message>
    <message>
      <source>One page for a manager, then the validation and the method. Rows to report on: {rows}.</source>
      <translation>第一页供管理者阅读，随后是验证和方法。报告所用的行：{rows}。</translation>
    </message>
    <message>
      <source>One search for each of the article's groups of columns. Clusters of too few people are merged afterwards, so that the model gives no one away.</source>
      <translation>论文中的每个属性组各搜索一次。人数过少的簇随后会被合并，以免模型泄露任何个人的信息。</translation>
    </message>
    <message>
      <source>One value where the condition is true, and the other elsewhere.</source>
      <translation>条件为真时取一个值，否则取另一个值。</translation>
    </message>
    <message>
      <source>Only one column can give the time order, not {names}.</source>
      <translation>时间顺序只能由一列决定，不能同时使用 {names}。</translation>
    </message>
    <message>
      <source>Only one column can weigh the rows, not {names}.</source>
      <translation>只能有一列作为权重，不能同时是{names}。</translation>
    </message>
    <message>
      <source>Only rows of the last {days} days count.</source>
      <translation>只计入最近 {days} 天的行。</translation>
    </message>
    <message>
      <source>Only rows where {condition} were learned from and tested on. Other rows get a prediction, and are flagged for review.</source>
      <translation>仅使用满足 {condition} 的行进行学习和测试。其他行也会得到预测，但会被标记为需要复核。</translation>
    </message>
    <message>
      <source>Only rows whose month in “{dated}” is over by then count.</source>
      <translation>只计入“{dated}”所在月份届时已结束的行。</translation>
    </message>
    <message>
      <source>Only rows whose “{dated}” is before it count; a day counts once it is over.</source>
      <translation>只计入“{dated}”早于截止日期的行；某一天结束后才计入。</translation>
    </message>
    <message>
      <source>Only to review</source>
      <translation>只看需复核的行</translation>
    </message>
    <message>
      <source>Only unlabelled</source>
      <translation>只看无标签的行</translation>
    </message>
    <message>
      <source>Only {made} of the {wanted} folds could be made: {cause}.</source>
      <translation>要求 {wanted} 折，只能分出 {made} 折：{cause}。</translation>
    </message>
    <message>
      <source>Only {share} of the ranges hold the true value, where {expected} should.</source>
      <translation>只有 {share} 的区间包含真实值，而应有 {expected}。</translation>
    </message>
    <message>
      <source>Open &amp;model…</source>
      <translation>打开模型(&amp;M)…</translation>
    </message>
    <message>
      <source>Open &amp;recent</source>
      <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
      <source>Open a saved model</source>
      <translation>打开已保存的模型</translation>
    </message>
    <message>
      <source>Open a saved model…</source>
      <translation>打开已保存的模型…</translation>
    </message>
    <message>
      <source>Open a table first.</source>
      <translation>请先打开一张表格。</translation>
    </message>
    <message>
      <source>Open a table from the File menu, or drop one here.</source>
      <translation>请从“文件”菜单打开表格，或将表格拖放到此处。</translation>
    </message>
    <message>
      <source>Open a table from the File menu.</source>
      <translation>请从“文件”菜单打开表格。</translation>
    </message>
    <message>
      <source>Open a table or a project</source>
      <translation>打开表格或项目</translation>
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
      <source>Open its table, set that aside on Data, and run again.</source>
      <translation>请打开它的表格，在“数据”中将其搁置，然后重新运行。</translation>
    </message>
    <message>
      <source>Open s&amp;ample</source>
      <translation>打开示例(&amp;A)</translation>
    </message>
    <message>
      <source>Open the guide</source>
      <translation>打开指南</translation>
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
      <source>Optional</source>
      <translation>选填</translation>
    </message>
    <message>
      <source>Or as a formula, with AND and OR</source>
      <translation>或写成公式，可用 AND 和 OR</translation>
    </message>
    <message>
      <source>Or at your own cuts</source>
      <translation>或自定切分点</translation>
    </message>
    <message>
      <source>Other dates, as expected</source>
      <translation>日期不同，符合预期</translation>
    </message>
    <message>
      <source>Other reducts, not tested on held-out rows</source>
      <translation>其他约简（未在留出行上检验）</translation>
    </message>
    <message>
      <source>Other values</source>
      <translation>其他取值</translation>
    </message>
    <message>
      <source>Otherwise Run keeps to them only if it finds that the others do not help.</source>
      <translation>否则，只有发现其余列没有帮助时，“运行”才只用这些列。</translation>
    </message>
    <message>
      <source>Out of date: the table or a setting has changed since this run. Press Run to update.</source>
      <translation>已过期：这次运行之后，表格或设置有了更改。点击“运行”以更新。</translation>
    </message>
    <message>
      <source>Output uncertainty</source>
      <translation>输出不确定性</translation>
    </message>
    <message>
      <source>Outputs</source>
      <translation>输出</translation>
    </message>
    <message>
      <source>Outside it</source>
      <translation>在范围外</translation>
    </message>
    <message>
      <source>Outside the training filter, and left out of the scores: {rows}.</source>
      <translation>在训练筛选条件之外，未计入评分：{rows}。</translation>
    </message>
    <message>
      <source>Outside the training filter, and so less reliable: {rows}.</source>
      <translation>在训练筛选条件之外，因此可靠性较低：{rows}。</translation>
    </message>
    <message>
      <source>Over all columns at once, rows are {share:.0%} undecided between cluster centres. A few columns alone, as on a map, can still form clumps.</source>
      <translation>同时考虑所有列时，各行在簇中心之间的不确定程度为 {share:.0%}。只看少数几列时（如分布图），仍可能聚成团。</translation>
    </message>
    <message>
      <source>Over the budget</source>
      <translation>超出预算</translation>
    </message>
    <message>
      <source>Over {low}</source>
      <translation>高于 {low}</translation>
    </message>
    <message>
      <source>Overall</source>
      <translation>总体</translation>
    </message>
    <message>
      <source>Overlap</source>
      <translation>重叠度</translation>
    </message>
    <message>
      <source>Overlaps with</source>
      <translation>与之重叠的列</translation>
    </message>
    <message>
      <source>Overview</source>
      <translation>概览</translation>
    </message>
    <message>
      <source>Pages of the results</source>
      <translation>结果的各个页面</translation>
    </message>
    <message>
      <source>Pareto front</source>
      <translation>Pareto 前沿</translation>
    </message>
    <message>
      <source>Passed on from the table.</source>
      <translation>从表中原样带出。</translation>
    </message>
    <message>
      <source>Passed on, to tell which row each score is for.</source>
      <translation>原样带出，用来区分每个评分属于哪一行。</translation>
    </message>
    <message>
      <source>Paste from a spreadsheet</source>
      <translation>从电子表格粘贴</translation>
    </message>
    <message>
      <source>Pasted table</source>
      <translation>粘贴的表格</translation>
    </message>
    <message>
      <source>Pearson's r between the measures</source>
      <translation>度量之间的皮尔逊相关系数</translation>
    </message>
    <message>
      <source>Pearson's r with accuracy</source>
      <translation>与准确率的皮尔逊相关系数</translation>
    </message>
    <message>
      <source>Perfect</source>
      <translation>完全校准</translation>
    </message>
    <message>
      <source>Perfect ranking</source>
      <translation>完美排序</translation>
    </message>
    <message>
      <source>Performance</source>
      <translation>表现</translation>
    </message>
    <message>
      <source>Performance by segment</source>
      <translation>各细分群体的表现</translation>
    </message>
    <message>
      <source>Period</source>
      <translation>时段</translation>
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
      <source>Points</source>
      <translation>分数</translation>
    </message>
    <message>
      <source>Points that double the odds</source>
      <translation>几率翻倍所需的分数</translation>
    </message>
    <message>
      <source>Points to double</source>
      <translation>翻倍分数</translation>
    </message>
    <message>
      <source>Points to double the odds</source>
      <translation>几率翻倍分数</translation>
    </message>
    <message>
      <source>Population</source>
      <translation>种群规模</translation>
    </message>
    <message>
      <source>Positive class</source>
      <translation>正类</translation>
    </message>
    <message>
      <source>Possibly (upper)</source>
      <translation>可能属于（上近似）</translation>
    </message>
    <message>
      <source>Practically tied</source>
      <translation>基本持平</translation>
    </message>
    <message>
      <source>Precision</source>
      <translation>精确率</translation>
    </message>
    <message>
      <source>Precision and recall</source>
      <translation>精确率与召回率</translation>
    </message>
    <message>
      <source>Precision and recall: average precision {value}</source>
      <translation>精确率与召回率：平均精确率 {value}</translation>
    </message>
    <message>
      <source>Predict</source>
      <translation>预测</translation>
    </message>
    <message>
      <source>Predict a number</source>
      <translation>预测数值</translation>
    </message>
    <message>
      <source>Predict as of</source>
      <translation>截止日期</translation>
    </message>
    <message>
      <source>Predict how large the value is.</source>
      <translation>预测数值有多大。</translation>
    </message>
    <message>
      <source>Predict this column</source>
      <translation>预测此列</translation>
    </message>
    <message>
      <source>Predict whether the value is low, middling or high.</source>
      <translation>预测取值属于低、中、高哪一段。</translation>
    </message>
    <message>
      <source>Predict which value a row has, or how large its value is.</source>
      <translation>预测一行属于哪个取值，或其数值有多大。</translation>
    </message>
    <message>
      <source>Predicted</source>
      <translation>预测值</translation>
    </message>
    <message>
      <source>Predicted minus actual</source>
      <translation>预测值减实际值</translation>
    </message>
    <message>
      <source>Predicted probability</source>
      <translation>预测概率</translation>
    </message>
    <message>
      <source>Predicted {target}</source>
      <translation>{target}的预测值</translation>
    </message>
    <message>
      <source>Predicting the rows that training did not hold out</source>
      <translation>正在预测训练时未留出的行</translation>
    </message>
    <message>
      <source>Predicting “{target}”</source>
      <translation>预测“{target}”</translation>
    </message>
    <message>
      <source>Predicting “{target}” in {format}</source>
      <translation>用 {format} 预测“{target}”</translation>
    </message>
    <message>
      <source>Prediction</source>
      <translation>预测</translation>
    </message>
    <message>
      <source>Preparation</source>
      <translation>数据准备</translation>
    </message>
    <message>
      <source>Preparation, in {count} steps</source>
      <translation>准备步骤，共 {count} 步</translation>
    </message>
    <message>
      <source>Prepare</source>
      <translation>准备</translation>
    </message>
    <message>
      <source>Prepared by</source>
      <translation>编制人</translation>
    </message>
    <message>
      <source>Preparing the columns</source>
      <translation>正在准备各列</translation>
    </message>
    <message>
      <source>Preparing the table</source>
      <translation>正在准备表格</translation>
    </message>
    <message>
      <source>Press Run to train</source>
      <translation>点击“运行”开始训练</translation>
    </message>
    <message>
      <source>Press Run to train one, or open one that you saved.</source>
      <translation>点击“运行”训练一个，或打开已保存的模型。</translation>
    </message>
    <message>
      <source>Press Start, and the results will appear here.</source>
      <translation>点击“开始”，结果将显示在这里。</translation>
    </message>
    <message>
      <source>Preview</source>
      <translation>预览</translation>
    </message>
    <message>
      <source>Profit</source>
      <translation>利润</translation>
    </message>
    <message>
      <source>Profit by the number contacted</source>
      <translation>利润与联系人数</translation>
    </message>
    <message>
      <source>Profit needs the class to look for, one of {classes} (--success-class).</source>
      <translation>计算利润需要指明要找的类别，可选：{classes} (--success-class)。</translation>
    </message>
    <message>
      <source>Profit needs the cost of a contact and the value of a success.</source>
      <translation>计算利润需要每次联系的成本和每次成功的价值。</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>进度</translation>
    </message>
    <message>
      <source>Projected</source>
      <translation>推算</translation>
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
      <source>Published (Dry Bean)</source>
      <translation>论文（Dry Bean）</translation>
    </message>
    <message>
      <source>Published (Hepatitis)</source>
      <translation>论文（Hepatitis）</translation>
    </message>
    <message>
      <source>Published (Liver)</source>
      <translation>论文（Liver）</translation>
    </message>
    <message>
      <source>Published (loans)</source>
      <translation>论文（贷款数据）</translation>
    </message>
    <message>
      <source>Published weight</source>
      <translation>论文权重</translation>
    </message>
    <message>
      <source>Push</source>
      <translation>推动</translation>
    </message>
    <message>
      <source>Put</source>
      <translation>把</translation>
    </message>
    <message>
      <source>Put a column's name in double quotes, as {name}, and a text in single quotes.</source>
      <translation>列名请放在双引号中，如 {name}；文本请放在单引号中。</translation>
    </message>
    <message>
      <source>Put commas between a function's values, and no semicolon.</source>
      <translation>函数的各个值之间请用逗号，不要用分号。</translation>
    </message>
    <message>
      <source>Put the list after IN in brackets: IN (1, 2).</source>
      <translation>请把 IN 后的列表放在括号中：IN (1, 2)。</translation>
    </message>
    <message>
      <source>Quartiles {lower} · {median} · {upper}</source>
      <translation>四分位数 {lower} · {median} · {upper}</translation>
    </message>
    <message>
      <source>Quick</source>
      <translation>快速</translation>
    </message>
    <message>
      <source>Quick boosted trees</source>
      <translation>快速提升树</translation>
    </message>
    <message>
      <source>Quick models do not clearly beat guessing the average, which is off by {guess} (RMSE).</source>
      <translation>快速模型并未明显胜过盲猜平均值，后者的误差为 {guess}（RMSE）。</translation>
    </message>
    <message>
      <source>Quick models do not clearly beat guessing the average, whose R² is 0.</source>
      <translation>快速模型并未明显胜过盲猜平均值，后者的 R² 为 0。</translation>
    </message>
    <message>
      <source>Quick models do not clearly beat guessing the median, which is off by {guess} (MAE).</source>
      <translation>快速模型并未明显胜过盲猜中位数，后者的误差为 {guess}（MAE）。</translation>
    </message>
    <message>
      <source>Quick models' error in each range</source>
      <translation>快速模型在各区间的误差</translation>
    </message>
    <message>
      <source>Quick models, 95% interval</source>
      <translation>快速模型，95% 区间</translation>
    </message>
    <message>
      <source>RMSE is the typical miss, with large ones weighing more: 0 is perfect.</source>
      <translation>RMSE 是典型误差，较大的误差权重更大：0 为完美。</translation>
    </message>
    <message>
      <source>ROC curve</source>
      <translation>ROC 曲线</translation>
    </message>
    <message>
      <source>ROC: AUC {area}</source>
      <translation>ROC：AUC {area}</translation>
    </message>
    <message>
      <source>Raises the prediction</source>
      <translation>提高预测值</translation>
    </message>
    <message>
      <source>Random forest</source>
      <translation>随机森林</translation>
    </message>
    <message>
      <source>Random forest, with PCA</source>
      <translation>随机森林（PCA）</translation>
    </message>
    <message>
      <source>Range</source>
      <translation>区间</translation>
    </message>
    <message>
      <source>Range width</source>
      <translation>范围宽度</translation>
    </message>
    <message>
      <source>Ranges</source>
      <translation>范围</translation>
    </message>
    <message>
      <source>Ranges for each number</source>
      <translation>每个数值列的分段数</translation>
    </message>
    <message>
      <source>Ranges hold</source>
      <translation>区间覆盖</translation>
    </message>
    <message>
      <source>Ranges overlap in {share:.1%} of the box that the columns span. More columns lower this, and stray rows raise it.</source>
      <translation>在各列张成的空间中，区间重叠的部分占 {share:.1%}。列越多此值越低，离群的行会使它升高。</translation>
    </message>
    <message>
      <source>Rank and list only the rows whose outcome is not known yet.</source>
      <translation>只对结果尚未知的行排序并列出。</translation>
    </message>
    <message>
      <source>Ranking and calibration</source>
      <translation>排序与校准</translation>
    </message>
    <message>
      <source>Rate</source>
      <translation>比率</translation>
    </message>
    <message>
      <source>Rate of {label}</source>
      <translation>{label} 的比率</translation>
    </message>
    <message>
      <source>Ratio</source>
      <translation>比值</translation>
    </message>
    <message>
      <source>Read a code such as -999 as missing.</source>
      <translation>把 -999 之类的代码读作缺失。</translation>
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
      <source>Read the table “{name}”; the database also has {others} (--sheet).</source>
      <translation>已读取表“{name}”；数据库中还有 {others} (--sheet)。</translation>
    </message>
    <message>
      <source>Read “{name}”; the archive also has {others} (--sheet).</source>
      <translation>已读取“{name}”；压缩包中还有 {others} (--sheet)。</translation>
    </message>
    <message>
      <source>Read “{name}”; the file also has {others} (--sheet).</source>
      <translation>已读取“{name}”；文件中还有 {others} (--sheet)。</translation>
    </message>
    <message>
      <source>Reading {name}</source>
      <translation>正在读取 {name}</translation>
    </message>
    <message>
      <source>Ready to train</source>
      <translation>可以开始训练</translation>
    </message>
    <message>
      <source>Real gap, but tiny</source>
      <translation>确有差距，但很小</translation>
    </message>
    <message>
      <source>Reasons</source>
      <translation>原因</translation>
    </message>
    <message>
      <source>Recall</source>
      <translation>召回率</translation>
    </message>
    <message>
      <source>Recent files</source>
      <translation>最近的文件</translation>
    </message>
    <message>
      <source>Recommended</source>
      <translation>推荐</translation>
    </message>
    <message>
      <source>Recover</source>
      <translation>恢复</translation>
    </message>
    <message>
      <source>Reduce</source>
      <translation>约简</translation>
    </message>
    <message>
      <source>Reference line</source>
      <translation>参考线</translation>
    </message>
    <message>
      <source>Reference table</source>
      <translation>参考表格</translation>
    </message>
    <message>
      <source>Refitting the scorecard</source>
      <translation>正在重新拟合评分卡</translation>
    </message>
    <message>
      <source>Related tables</source>
      <translation>关联表</translation>
    </message>
    <message>
      <source>Related tables…</source>
      <translation>关联表…</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Remove filter</source>
      <translation>取消筛选</translation>
    </message>
    <message>
      <source>Remove these entries.</source>
      <translation>清除这些输入。</translation>
    </message>
    <message>
      <source>Removed the step; Ctrl+Z brings it back.</source>
      <translation>已移除该步骤；按 Ctrl+Z 可恢复。</translation>
    </message>
    <message>
      <source>Required</source>
      <translation>必填</translation>
    </message>
    <message>
      <source>Reset</source>
      <translation>重置</translation>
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
      <source>Results</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Review: {reason}</source>
      <translation>需复核：{reason}</translation>
    </message>
    <message>
      <source>Role</source>
      <translation>角色</translation>
    </message>
    <message>
      <source>Rough sets</source>
      <translation>粗糙集</translation>
    </message>
    <message>
      <source>Rough sets and automated ensembles</source>
      <translation>粗糙集与自动集成</translation>
    </message>
    <message>
      <source>Rounded down.</source>
      <translation>向下取整。</translation>
    </message>
    <message>
      <source>Rounded towards zero.</source>
      <translation>向零取整。</translation>
    </message>
    <message>
      <source>Rounded up.</source>
      <translation>向上取整。</translation>
    </message>
    <message>
      <source>Rounded, with halves away from zero.</source>
      <translation>四舍五入，恰为一半时远离零。</translation>
    </message>
    <message>
      <source>Rounds of learning</source>
      <translation>学习轮数</translation>
    </message>
    <message>
      <source>Row</source>
      <translation>行</translation>
    </message>
    <message>
      <source>Row {row} ({text}) has {count} cells where the others have {usual}; a value may hold the delimiter without quotation marks.</source>
      <translation>第 {row} 行（{text}）有 {count} 个单元格，而其他行有 {usual} 个；可能有值包含分隔符却未加引号。</translation>
    </message>
    <message>
      <source>Row {row} alone has {share} of the squared error.</source>
      <translation>仅第 {row} 行就占了平方误差的 {share}。</translation>
    </message>
    <message>
      <source>Row {row} of {name} is over Excel's limit of {limit} characters in a cell; save the table as .csv or .parquet.</source>
      <translation>{name}的第 {row} 行超过了 Excel 单元格 {limit} 个字符的上限；请把表格保存为 .csv 或 .parquet。</translation>
    </message>
    <message>
      <source>Row {row}, as changed: {answer}</source>
      <translation>第 {row} 行（已修改）：{answer}</translation>
    </message>
    <message>
      <source>Row {row}: {answer}</source>
      <translation>第 {row} 行：{answer}</translation>
    </message>
    <message>
      <source>Rows</source>
      <translation>行数</translation>
    </message>
    <message>
      <source>Rows (%)</source>
      <translation>行的占比（%）</translation>
    </message>
    <message>
      <source>Rows and their ranges</source>
      <translation>各行及其范围</translation>
    </message>
    <message>
      <source>Rows contacted</source>
      <translation>联系的行数</translation>
    </message>
    <message>
      <source>Rows contacted, of {count}</source>
      <translation>联系的行数，共 {count}</translation>
    </message>
    <message>
      <source>Rows counts each row once; the other figures are weighted.</source>
      <translation>行数把每行只计一次；其他数字已加权。</translation>
    </message>
    <message>
      <source>Rows decided automatically (%)</source>
      <translation>自动判定的行（%）</translation>
    </message>
    <message>
      <source>Rows in the table</source>
      <translation>表格的行数</translation>
    </message>
    <message>
      <source>Rows in your list</source>
      <translation>名单的行数</translation>
    </message>
    <message>
      <source>Rows may come in any order. To tell which is which, export again with a key column (--key COL).</source>
      <translation>返回的行顺序不定。若要区分各行，请带上键列重新导出（--key COL）。</translation>
    </message>
    <message>
      <source>Rows of one group stay on one side of every split. With a time order, models are scored only on later rows than they learned from.</source>
      <translation>每次划分时，同一组的行都留在同一侧。指定时间顺序后，模型只在晚于训练数据的行上评估。</translation>
    </message>
    <message>
      <source>Rows of the chosen cell</source>
      <translation>所选单元格对应的行</translation>
    </message>
    <message>
      <source>Rows of {label}</source>
      <translation>{label} 的行数</translation>
    </message>
    <message>
      <source>Rows taken, likeliest first (%)</source>
      <translation>选取的行，按可能性从高到低（%）</translation>
    </message>
    <message>
      <source>Rows that belong together were held out together, as they will be in a run.</source>
      <translation>同属一组的行被一起留出，与正式运行时相同。</translation>
    </message>
    <message>
      <source>Rows that match the rule</source>
      <translation>与规则匹配的行</translation>
    </message>
    <message>
      <source>Rows that should fall within their range (%)</source>
      <translation>应落在范围内的行（%）</translation>
    </message>
    <message>
      <source>Rows that the model learned from have their held-out predictions ({count}).</source>
      <translation>模型学习过的行使用其留出预测（{count}）。</translation>
    </message>
    <message>
      <source>Rows that training never sees. The finished model is scored on them.</source>
      <translation>训练从不接触的行。训练完成的模型在其上评分。</translation>
    </message>
    <message>
      <source>Rows whose “{name}” is one of these values are not learned from or scored. Use this for mistakes, and for codes that mean “unknown”.</source>
      <translation>“{name}”为这些取值之一的行不参与学习和评分。可用于错误的取值，以及表示“未知”的代码。</translation>
    </message>
    <message>
      <source>Rows with equal scores that straddle two tenths count in both, pro rata.</source>
      <translation>得分相同且跨越两个十分位的行，按比例计入两者。</translation>
    </message>
    <message>
      <source>Rows with the same “{name}” are not kept together: with {others}, that would chain them into one group too large to hold out. Make just one of these the group.</source>
      <translation>“{name}”相同的行没有留在同一侧：加上{others}，它们会连成一个大到无法留出的组。请只把其中一列设为分组。</translation>
    </message>
    <message>
      <source>Rows with the same “{name}” stay on the same side of every split.</source>
      <translation>每次划分时，“{name}”相同的行都留在同一侧。</translation>
    </message>
    <message>
      <source>Rows within their range (%)</source>
      <translation>落在范围内的行（%）</translation>
    </message>
    <message>
      <source>Rows, highest score first (%)</source>
      <translation>行，按得分从高到低（%）</translation>
    </message>
    <message>
      <source>Rules</source>
      <translation>决策规则</translation>
    </message>
    <message>
      <source>Run</source>
      <translation>运行</translation>
    </message>
    <message>
      <source>Run on a &amp;newer table…</source>
      <translation>用较新的表格运行(&amp;N)…</translation>
    </message>
    <message>
      <source>Run the method as its article does.</source>
      <translation>照论文的做法运行该方法。</translation>
    </message>
    <message>
      <source>Run this model without Discern</source>
      <translation>脱离 Discern 运行此模型</translation>
    </message>
    <message>
      <source>Run trains on so many of the best columns.</source>
      <translation>“运行”只用这么多最好的列来训练。</translation>
    </message>
    <message>
      <source>Run {better} is better, but only slightly: {metric} {high} against {low}.</source>
      <translation>第 {better} 次运行略好：{metric} {high} 对 {low}。</translation>
    </message>
    <message>
      <source>Run {better} is clearly better: {metric} {high} against {low}.</source>
      <translation>第 {better} 次运行明显更好：{metric} {high} 对 {low}。</translation>
    </message>
    <message>
      <source>Run {first} predicts {one} and run {second} predicts {other}, so their scores cannot be compared.</source>
      <translation>第 {first} 次运行预测 {one}，第 {second} 次预测 {other}，因此得分无法比较。</translation>
    </message>
    <message>
      <source>Run {number}</source>
      <translation>第 {number} 次运行</translation>
    </message>
    <message>
      <source>Run {number} was trained on another version of the table, or with other import settings, so it cannot be restored; its model can still be saved.</source>
      <translation>第 {number} 次运行用的是表格的另一版本或其他导入设置，无法恢复；其模型仍可保存。</translation>
    </message>
    <message>
      <source>Running total</source>
      <translation>累计</translation>
    </message>
    <message>
      <source>Runs</source>
      <translation>运行次数</translation>
    </message>
    <message>
      <source>Runs of the evolution</source>
      <translation>进化的运行次数</translation>
    </message>
    <message>
      <source>Runs the published evolution beside seven usual classifiers, all on the same folds.</source>
      <translation>在相同的折上，将论文原法的进化分类器与七种常用分类器对比。</translation>
    </message>
    <message>
      <source>Runs {first} and {second} predict {one} in different classes or units, so their scores cannot be compared.</source>
      <translation>第 {first} 次和第 {second} 次运行预测 {one} 所用的类别或单位不同，因此得分无法比较。</translation>
    </message>
    <message>
      <source>Runs {first} and {second} weigh the rows differently, so their scores cannot be compared.</source>
      <translation>第 {first} 次和第 {second} 次运行对各行的加权不同，因此得分无法比较。</translation>
    </message>
    <message>
      <source>R² is the share of the variation explained: 0 is guessing, 1 is perfect.</source>
      <translation>R² 是被解释的变异所占的比例：0 相当于盲猜，1 为完美。</translation>
    </message>
    <message>
      <source>R², the share of the variation explained, will most likely be {expected}.</source>
      <translation>R²（能解释的变异所占比例）最可能为 {expected}。</translation>
    </message>
    <message>
      <source>SQL can hold a scorecard, rules, or a linear, additive or boosted model, but not one with a network, a forest, a kernel, crosses or prototypes.</source>
      <translation>SQL 可以表示评分卡、规则以及线性、加性或提升模型，但不能表示含有神经网络、随机森林、核方法、交叉特征或原型的模型。</translation>
    </message>
    <message>
      <source>SQL, for a database</source>
      <translation>SQL，用于数据库</translation>
    </message>
    <message>
      <source>Same as the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>Saturday</source>
      <translation>星期六</translation>
    </message>
    <message>
      <source>Save every prototype to a file.</source>
      <translation>将全部原型保存到文件。</translation>
    </message>
    <message>
      <source>Save it without restoring the run.</source>
      <translation>只保存模型，不恢复这次运行。</translation>
    </message>
    <message>
      <source>Save its model…</source>
      <translation>保存其模型…</translation>
    </message>
    <message>
      <source>Save mo&amp;del…</source>
      <translation>保存模型(&amp;D)…</translation>
    </message>
    <message>
      <source>Save model</source>
      <translation>保存模型</translation>
    </message>
    <message>
      <source>Save model…</source>
      <translation>保存模型…</translation>
    </message>
    <message>
      <source>Save pro&amp;ject as…</source>
      <translation>项目另存为(&amp;J)…</translation>
    </message>
    <message>
      <source>Save project</source>
      <translation>保存项目</translation>
    </message>
    <message>
      <source>Save repor&amp;t…</source>
      <translation>保存报告(&amp;T)…</translation>
    </message>
    <message>
      <source>Save report</source>
      <translation>保存报告</translation>
    </message>
    <message>
      <source>Save report…</source>
      <translation>保存报告…</translation>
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
      <source>Save the table to a file.</source>
      <translation>把表格保存到文件。</translation>
    </message>
    <message>
      <source>Save these rows to a file.</source>
      <translation>把这些行保存到文件。</translation>
    </message>
    <message>
      <source>Save to Excel</source>
      <translation>保存为 Excel</translation>
    </message>
    <message>
      <source>Save to Excel…</source>
      <translation>保存为 Excel…</translation>
    </message>
    <message>
      <source>Saved {files}.</source>
      <translation>已保存 {files}。</translation>
    </message>
    <message>
      <source>Saved {path}</source>
      <translation>已保存 {path}</translation>
    </message>
    <message>
      <source>Save…</source>
      <translation>保存…</translation>
    </message>
    <message>
      <source>Saving</source>
      <translation>正在保存</translation>
    </message>
    <message>
      <source>Say which file stands for each of the related tables {names} (--related {name}=FILE).</source>
      <translation>请说明关联表{names}各对应哪个文件 (--related {name}=FILE)。</translation>
    </message>
    <message>
      <source>Scatter</source>
      <translation>散点图</translation>
    </message>
    <message>
      <source>Scatter plots</source>
      <translation>散点图</translation>
    </message>
    <message>
      <source>Score</source>
      <translation>得分</translation>
    </message>
    <message>
      <source>Score &amp;new rows…</source>
      <translation>为新数据评分(&amp;N)…</translation>
    </message>
    <message>
      <source>Score (95% interval)</source>
      <translation>得分（95% 区间）</translation>
    </message>
    <message>
      <source>Score against the number of columns</source>
      <translation>得分与列数的关系</translation>
    </message>
    <message>
      <source>Score against time</source>
      <translation>得分随时间的变化</translation>
    </message>
    <message>
      <source>Score another file…</source>
      <translation>为另一个文件评分…</translation>
    </message>
    <message>
      <source>Score new rows</source>
      <translation>为新数据评分</translation>
    </message>
    <message>
      <source>Score on later rows, if the pattern changes over time.</source>
      <translation>如果规律随时间变化，就在较晚的行上评分。</translation>
    </message>
    <message>
      <source>Score on rows drawn at random, whatever their dates.</source>
      <translation>不论日期，在随机抽取的行上评分。</translation>
    </message>
    <message>
      <source>Score the open table</source>
      <translation>为当前表格评分</translation>
    </message>
    <message>
      <source>Scorecard</source>
      <translation>评分卡</translation>
    </message>
    <message>
      <source>Scorecard, edited by hand</source>
      <translation>评分卡（手动调整）</translation>
    </message>
    <message>
      <source>Scored here on all rows in {folds} folds, each learning from up to {rows:,} rows without gaps. Always naming the largest class gets {baseline:.2%}.</source>
      <translation>这里对所有行按 {folds} 折评分，每折最多学习 {rows:,} 个没有缺失值的行。总是猜最大类别的准确率为 {baseline:.2%}。</translation>
    </message>
    <message>
      <source>Scored on {rows} in {folds} blocks, each later than the rows learned from.</source>
      <translation>在 {rows}上分 {folds} 段评分，每段都晚于所学的行。</translation>
    </message>
    <message>
      <source>Scored on {rows} in {folds} folds that keep groups and copies together.</source>
      <translation>在 {rows}上分 {folds} 折评分，同组的行和重复的行不被拆开。</translation>
    </message>
    <message>
      <source>Scored on {rows} in {folds} folds.</source>
      <translation>在 {rows}上分 {folds} 折评分。</translation>
    </message>
    <message>
      <source>Scored rows</source>
      <translation>已评分的行</translation>
    </message>
    <message>
      <source>Scores</source>
      <translation>得分</translation>
    </message>
    <message>
      <source>Scores by class</source>
      <translation>各类别的得分</translation>
    </message>
    <message>
      <source>Scores of the two runs</source>
      <translation>两次运行的得分</translation>
    </message>
    <message>
      <source>Scores with their intervals</source>
      <translation>得分及其区间</translation>
    </message>
    <message>
      <source>Scores, shares and counts of outcomes are weighted by {name}; the {rows} tell as much as about {effective:,} equal ones.</source>
      <translation>得分、比例和结果计数均按{name}加权；这 {rows}的信息量约相当于 {effective:,} 个等权行。</translation>
    </message>
    <message>
      <source>Scoring</source>
      <translation>正在评分</translation>
    </message>
    <message>
      <source>Scoring each segment</source>
      <translation>正在为各细分群体评分</translation>
    </message>
    <message>
      <source>Scoring the final test</source>
      <translation>正在为最终测试评分</translation>
    </message>
    <message>
      <source>Scoring…</source>
      <translation>正在评分…</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>Search by dropping columns</source>
      <translation>通过逐列删除来搜索</translation>
    </message>
    <message>
      <source>Search for a reduct.</source>
      <translation>搜索约简。</translation>
    </message>
    <message>
      <source>Search these rows (Ctrl+F)</source>
      <translation>搜索这些行（Ctrl+F）</translation>
    </message>
    <message>
      <source>Searching for reducts</source>
      <translation>正在搜索约简</translation>
    </message>
    <message>
      <source>Seconds</source>
      <translation>秒</translation>
    </message>
    <message>
      <source>See the classes that get confused</source>
      <translation>查看容易混淆的类别</translation>
    </message>
    <message>
      <source>See the coefficients</source>
      <translation>查看系数</translation>
    </message>
    <message>
      <source>See the full results</source>
      <translation>查看完整结果</translation>
    </message>
    <message>
      <source>See the scorecard</source>
      <translation>查看评分卡</translation>
    </message>
    <message>
      <source>See the suspect rows</source>
      <translation>查看可疑行</translation>
    </message>
    <message>
      <source>Seed</source>
      <translation>随机种子</translation>
    </message>
    <message>
      <source>Seen by</source>
      <translation>交给</translation>
    </message>
    <message>
      <source>Segments</source>
      <translation>细分群体</translation>
    </message>
    <message>
      <source>Segments of fewer than {count} people are left out.</source>
      <translation>少于 {count} 人的细分群体已略去。</translation>
    </message>
    <message>
      <source>Select a run to compare it with the one in use, or two with Ctrl.</source>
      <translation>选择一次运行与当前运行比较，或按住 Ctrl 选择两次。</translation>
    </message>
    <message>
      <source>Select columns, then choose. A model that is left with no column sees them all.</source>
      <translation>先选中列，再作选择。一列也没分到的模型会看全部列。</translation>
    </message>
    <message>
      <source>Select values, with Ctrl or Shift for several, and type their new name. Values with the same name become one.</source>
      <translation>选中取值（按住 Ctrl 或 Shift 可多选）并输入新名称。同名的取值合并为一个。</translation>
    </message>
    <message>
      <source>Selected</source>
      <translation>入选率</translation>
    </message>
    <message>
      <source>Selected is the share called {label}; Ratio compares it with the highest.</source>
      <translation>入选率是被判为 {label} 的比例；比值是它与最高者之比。</translation>
    </message>
    <message>
      <source>Separate several with semicolons.</source>
      <translation>多个值请用分号分隔。</translation>
    </message>
    <message>
      <source>Series</source>
      <translation>系列</translation>
    </message>
    <message>
      <source>Series {number}</source>
      <translation>系列 {number}</translation>
    </message>
    <message>
      <source>Set Top to that many rows.</source>
      <translation>把“前几行”设为这个行数。</translation>
    </message>
    <message>
      <source>Set aside</source>
      <translation>搁置</translation>
    </message>
    <message>
      <source>Set aside as the final test: {which}. Nothing is learned from them.</source>
      <translation>留作最终测试：{which}。不会从中学习任何东西。</translation>
    </message>
    <message>
      <source>Set aside {names}, which the project does not have.</source>
      <translation>已搁置项目中没有的{names}。</translation>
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
      <source>Setting</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Shallow boosted trees</source>
      <translation>浅层提升树</translation>
    </message>
    <message>
      <source>Share</source>
      <translation>占比</translation>
    </message>
    <message>
      <source>Share found</source>
      <translation>找出的比例</translation>
    </message>
    <message>
      <source>Share found (recall)</source>
      <translation>找出的比例（召回率）</translation>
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
      <source>Share of rows whose intervals settle their range</source>
      <translation>由所在区间即可确定目标范围的行所占比例</translation>
    </message>
    <message>
      <source>Share of rows, likeliest first</source>
      <translation>行的比例（可能性从高到低）</translation>
    </message>
    <message>
      <source>Share that succeed (%)</source>
      <translation>成功比例（%）</translation>
    </message>
    <message>
      <source>Shared networks</source>
      <translation>共享权重的神经网络</translation>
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
      <source>Shifted since training: {names} ({count} of {columns}).</source>
      <translation>训练以来发生偏移：{names}（{columns}中的 {count} 列）。</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>显示</translation>
    </message>
    <message>
      <source>Show every row again.</source>
      <translation>重新显示所有行。</translation>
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
      <source>Show or hide these settings.</source>
      <translation>显示或隐藏这些设置。</translation>
    </message>
    <message>
      <source>Show single rows in the report</source>
      <translation>在报告中显示单行数据</translation>
    </message>
    <message>
      <source>Show the columns with these words in their name. Enter selects them all.</source>
      <translation>显示名称中含有这些词的列。按回车键可全部选中。</translation>
    </message>
    <message>
      <source>Show the import settings.</source>
      <translation>显示导入设置。</translation>
    </message>
    <message>
      <source>Show the rows that lie among another class or range.</source>
      <translation>显示位于其他类别或区间之中的行。</translation>
    </message>
    <message>
      <source>Show the rows with this text in any column (Ctrl+F)</source>
      <translation>显示任一列含此文字的行（Ctrl+F）</translation>
    </message>
    <message>
      <source>Show this column.</source>
      <translation>显示这一列。</translation>
    </message>
    <message>
      <source>Sign-off</source>
      <translation>签署</translation>
    </message>
    <message>
      <source>Signature</source>
      <translation>签名</translation>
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
      <source>Single rows are left out of this report.</source>
      <translation>本报告不含单行数据。</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>列数</translation>
    </message>
    <message>
      <source>Skipped {count}:</source>
      <translation>跳过了 {count} 张：</translation>
    </message>
    <message>
      <source>Skipped {lines} of titles, notes or totals: {examples}.</source>
      <translation>已跳过 {lines}标题、备注或合计：{examples}。</translation>
    </message>
    <message>
      <source>Smooth Gaussian process</source>
      <translation>平滑高斯过程</translation>
    </message>
    <message>
      <source>Smooth network</source>
      <translation>平滑神经网络</translation>
    </message>
    <message>
      <source>So far</source>
      <translation>累计</translation>
    </message>
    <message>
      <source>So it may also lose money.</source>
      <translation>因此也可能亏损。</translation>
    </message>
    <message>
      <source>Some labels go against the rows like them</source>
      <translation>有些标签与相似的行不符</translation>
    </message>
    <message>
      <source>Sort by this column</source>
      <translation>按此列排序</translation>
    </message>
    <message>
      <source>Sorting…</source>
      <translation>正在排序…</translation>
    </message>
    <message>
      <source>Spell them as here, with no spaces around them.</source>
      <translation>请按此处拼写，前后不要有空格。</translation>
    </message>
    <message>
      <source>Spent</source>
      <translation>花费</translation>
    </message>
    <message>
      <source>Split by</source>
      <translation>划分依据</translation>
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
      <source>Split the rows as separate cases.</source>
      <translation>把各行当作独立个案划分。</translation>
    </message>
    <message>
      <source>Stability</source>
      <translation>稳定性</translation>
    </message>
    <message>
      <source>Stability compares other rows with these: a final test, or a labelled file.</source>
      <translation>衡量稳定性需要用其他行与这些行比较：最终测试，或带标签的文件。</translation>
    </message>
    <message>
      <source>Stable</source>
      <translation>稳定</translation>
    </message>
    <message>
      <source>Stack another file</source>
      <translation>追加另一个文件</translation>
    </message>
    <message>
      <source>Standard</source>
      <translation>标准</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>开始</translation>
    </message>
    <message>
      <source>Start at {points} and add each column's points.</source>
      <translation>从 {points} 分开始，加上每一列的分值。</translation>
    </message>
    <message>
      <source>Start at {start} and add each column's effect.</source>
      <translation>从 {start} 开始，加上每一列的效应。</translation>
    </message>
    <message>
      <source>Start at {start} and multiply by each column's factor.</source>
      <translation>从 {start} 开始，乘以每一列的倍数。</translation>
    </message>
    <message>
      <source>Step</source>
      <translation>步骤</translation>
    </message>
    <message>
      <source>Steps</source>
      <translation>步骤</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>停止</translation>
    </message>
    <message>
      <source>Stop, and keep the best so far (Esc)</source>
      <translation>停止，并保留目前最好的结果（Esc）</translation>
    </message>
    <message>
      <source>Stopped before the first model was ready.</source>
      <translation>在第一个模型就绪之前已停止。</translation>
    </message>
    <message>
      <source>Stopped.</source>
      <translation>已停止。</translation>
    </message>
    <message>
      <source>Straight boundaries get {share:.1%} of held-out rows right. Always naming the largest class gets {chance:.1%}.</source>
      <translation>线性边界能判对 {share:.1%} 的留出行。总是选最大的类别能判对 {chance:.1%}。</translation>
    </message>
    <message>
      <source>Straight boundaries put {share:.1%} of held-out rows in the right range. Always naming the largest range gets {chance:.1%}.</source>
      <translation>线性边界能把 {share:.1%} 的留出行分到正确的区间。总是选最大的区间能分对 {chance:.1%}。</translation>
    </message>
    <message>
      <source>Studied {count} tables.</source>
      <translation>已研究 {count} 张表。</translation>
    </message>
    <message>
      <source>Studied {done} of {count} tables</source>
      <translation>已分析 {done} 张表，共 {count} 张</translation>
    </message>
    <message>
      <source>Such as the share of leaving customers whom a call wins back.</source>
      <translation>例如，将流失的客户中能被一次致电挽回的比例。</translation>
    </message>
    <message>
      <source>Summarise {file} by {key}</source>
      <translation>按 {key} 汇总 {file}</translation>
    </message>
    <message>
      <source>Summarising {name}</source>
      <translation>正在汇总 {name}</translation>
    </message>
    <message>
      <source>Summed distance to the centres</source>
      <translation>到各中心的距离之和</translation>
    </message>
    <message>
      <source>Sunday</source>
      <translation>星期日</translation>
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
      <source>Table</source>
      <translation>表</translation>
    </message>
    <message>
      <source>Tables</source>
      <translation>表格</translation>
    </message>
    <message>
      <source>Tables, projects and models</source>
      <translation>表格、项目和模型</translation>
    </message>
    <message>
      <source>Take back the last change to the steps (Ctrl+Z).</source>
      <translation>撤销对步骤的上一次更改 (Ctrl+Z)。</translation>
    </message>
    <message>
      <source>Take nothing from</source>
      <translation>不使用的列</translation>
    </message>
    <message>
      <source>Take off the card</source>
      <translation>移出评分卡</translation>
    </message>
    <message>
      <source>Taking longer than expected</source>
      <translation>耗时比预计的长</translation>
    </message>
    <message>
      <source>Target</source>
      <translation>目标</translation>
    </message>
    <message>
      <source>Tenth</source>
      <translation>十分位</translation>
    </message>
    <message>
      <source>Tenths, highest score first</source>
      <translation>十分位，按得分从高到低</translation>
    </message>
    <message>
      <source>Test on a file, or keep a final test, to see whether new rows look like them.</source>
      <translation>用文件测试或留出最终测试，即可查看新的行是否与它们相似。</translation>
    </message>
    <message>
      <source>Test on a file…</source>
      <translation>用文件测试…</translation>
    </message>
    <message>
      <source>Tested on</source>
      <translation>测试所用的行</translation>
    </message>
    <message>
      <source>Testing columns on held-out rows</source>
      <translation>正在用留出行检验各列</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>文本</translation>
    </message>
    <message>
      <source>Text, as YYYY-MM-DD or YYYY-MM-DD HH:MM:SS.</source>
      <translation>文本，格式为 YYYY-MM-DD 或 YYYY-MM-DD HH:MM:SS。</translation>
    </message>
    <message>
      <source>That cut is the model's threshold.</source>
      <translation>该截点就是模型的阈值。</translation>
    </message>
    <message>
      <source>That is an AUC of {range}, most likely {expected}; guessing gives {guess}.</source>
      <translation>即 AUC 为 {range}，最可能为 {expected}；盲猜为 {guess}。</translation>
    </message>
    <message>
      <source>That is no help, so {better} stands in for it.</source>
      <translation>这没有帮助，因此改用{better}。</translation>
    </message>
    <message>
      <source>That is the campaign's best cut.</source>
      <translation>这正是营销活动的最佳截点。</translation>
    </message>
    <message>
      <source>That is the top {share}, with a predicted {name} above {level}.</source>
      <translation>即前 {share}，预测的 {name} 高于 {level}。</translation>
    </message>
    <message>
      <source>That is the top {share}, with a probability of {name} above {level}.</source>
      <translation>即前 {share}，{name} 的概率高于 {level}。</translation>
    </message>
    <message>
      <source>That is too much to copy; export the table instead (Ctrl+E).</source>
      <translation>内容太多，无法复制；请改为导出表格（Ctrl+E）。</translation>
    </message>
    <message>
      <source>That is within the interval, but on the same rows the lead is real.</source>
      <translation>该值落在区间之内，但在同一批行上，模型的领先是真实的。</translation>
    </message>
    <message>
      <source>That score is weighted by {name}, which scoring does not need.</source>
      <translation>该得分按{name}加权；预测时不需要这一列。</translation>
    </message>
    <message>
      <source>That would leave a bin of “{name}” with too few rows to give points to.</source>
      <translation>这样会使“{name}”的某个分箱行数太少，无法给出分值。</translation>
    </message>
    <message>
      <source>The ARFF attribute “{name}” is relational, with a table in each cell; flatten it first, as Weka's MultiInstanceToPropositional filter does.</source>
      <translation>ARFF 属性“{name}”是关系型属性，每个单元格内含一张表；请先将其展平，例如使用 Weka 的 MultiInstanceToPropositional 过滤器。</translation>
    </message>
    <message>
      <source>The ARFF file is damaged or truncated at row {row}, which does not fit its {count} attributes.</source>
      <translation>ARFF 文件在第 {row} 行损坏或被截断，该行与其 {count} 个属性不符。</translation>
    </message>
    <message>
      <source>The ARFF file is truncated: it lacks its attributes or its data.</source>
      <translation>ARFF 文件不完整：缺少属性或数据。</translation>
    </message>
    <message>
      <source>The ISO week, from 1 to 53.</source>
      <translation>ISO 周数，1 到 53。</translation>
    </message>
    <message>
      <source>The JSON file has text that is not valid Unicode.</source>
      <translation>JSON 文件含有无效的 Unicode 文本。</translation>
    </message>
    <message>
      <source>The PSI that unchanged rows can reach, when they are so few.</source>
      <translation>行数这么少时，未变化的行也可能达到的 PSI。</translation>
    </message>
    <message>
      <source>The Pareto front, on the first fold</source>
      <translation>第一折上的帕累托前沿</translation>
    </message>
    <message>
      <source>The Parquet file is damaged, truncated or encrypted.</source>
      <translation>Parquet 文件已损坏、不完整或已加密。</translation>
    </message>
    <message>
      <source>The aim {aim} is not for this kind of target; choose from {choices} (--metric).</source>
      <translation>优化目标 {aim} 不适用于这种目标列；请从 {choices} 中选择 (--metric)。</translation>
    </message>
    <message>
      <source>The analyst left out {name}.</source>
      <translation>分析人员排除了{name}。</translation>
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
      <source>The article's exact reduct keeps every column of this table.</source>
      <translation>论文的精确约简保留了此表格的所有列。</translation>
    </message>
    <message>
      <source>The article's filter. It usually costs accuracy.</source>
      <translation>论文中的筛选方法。它通常会降低准确率。</translation>
    </message>
    <message>
      <source>The articles' experiments are for classes, and “{target}” is a number; split it into ranges (--ranges 3).</source>
      <translation>各篇论文的实验只适用于类别，而“{target}”是数值；请把它分段 (--ranges 3)。</translation>
    </message>
    <message>
      <source>The articles' experiments count each row once, so they cannot use the weights in “{name}”; set that column aside (--ignore).</source>
      <translation>文章中的实验把每行只计一次，因此不能使用“{name}”中的权重；请搁置该列（--ignore）。</translation>
    </message>
    <message>
      <source>The as-of date is when the prediction is made; in training it was {as_of}.</source>
      <translation>截止日期是作出预测的时间；训练时为 {as_of}。</translation>
    </message>
    <message>
      <source>The average error (MAE) will most likely be {expected}.</source>
      <translation>平均误差（MAE）最可能为 {expected}。</translation>
    </message>
    <message>
      <source>The average of predicted minus actual: above zero is too high.</source>
      <translation>预测值减实际值的平均值：大于零表示偏高。</translation>
    </message>
    <message>
      <source>The average of these rows' actual values.</source>
      <translation>这些行实际值的平均值。</translation>
    </message>
    <message>
      <source>The average of these rows' predictions.</source>
      <translation>这些行的预测平均值。</translation>
    </message>
    <message>
      <source>The average prediction.</source>
      <translation>预测的平均值。</translation>
    </message>
    <message>
      <source>The base rate can account for the poorer score: there is no clear loss of ranking power (AUC {auc} against {expected}).</source>
      <translation>得分下降可以用基础比例来解释：排序能力没有明显下降（AUC 为 {auc}，预期为 {expected}）。</translation>
    </message>
    <message>
      <source>The base rate has changed: {label} is {share} of these rows, against {before} in training. The model's probabilities put it at {predicted}.</source>
      <translation>基础比例已改变：{label}占这些行的 {share}，训练时为 {before}。按模型的概率估计为 {predicted}。</translation>
    </message>
    <message>
      <source>The best</source>
      <translation>最佳</translation>
    </message>
    <message>
      <source>The best cut needs a model that was saved with a campaign for these rows' class (--action-cost and --success-value).</source>
      <translation>最佳截点要求模型保存时带有针对该类别的营销活动 (--action-cost and --success-value)。</translation>
    </message>
    <message>
      <source>The best cut needs the cost of a contact and the value of a success (--action-cost and --success-value).</source>
      <translation>最佳截点需要每次联系的成本和每次成功的价值 (--action-cost and --success-value)。</translation>
    </message>
    <message>
      <source>The best of many tries is partly luck; the first line's score allows for that.</source>
      <translation>多次尝试中最好的一次有运气成分；第一行的得分已考虑到这一点。</translation>
    </message>
    <message>
      <source>The best one that fits is chosen below; Results keeps its own.</source>
      <translation>下面已选中适用的最佳模型；“结果”仍保留原模型。</translation>
    </message>
    <message>
      <source>The best row</source>
      <translation>得分最高的行</translation>
    </message>
    <message>
      <source>The bin's average less that of all rows.</source>
      <translation>该分箱的平均值减去全部行的平均值。</translation>
    </message>
    <message>
      <source>The budget allows no more.</source>
      <translation>预算不允许更多。</translation>
    </message>
    <message>
      <source>The budget does not cover one contact.</source>
      <translation>预算不够一次联系。</translation>
    </message>
    <message>
      <source>The budget is {budget}.</source>
      <translation>预算为 {budget}。</translation>
    </message>
    <message>
      <source>The budget must be an amount of 0 or more (--budget).</source>
      <translation>预算必须是不小于 0 的金额 (--budget)。</translation>
    </message>
    <message>
      <source>The campaign's best cut is the top {rows}: it costs {cost}, for {result}.</source>
      <translation>营销活动的最佳截点是前 {rows}：花费 {cost}，{result}。</translation>
    </message>
    <message>
      <source>The card, its scale and how to add it up.</source>
      <translation>评分卡、刻度及计分方法。</translation>
    </message>
    <message>
      <source>The chance of {label}, with the pushes so far.</source>
      <translation>计入以上各项推动后 {label} 的概率。</translation>
    </message>
    <message>
      <source>The character between cells.</source>
      <translation>单元格之间的分隔字符。</translation>
    </message>
    <message>
      <source>The characters from a place, counted from 1.</source>
      <translation>从某个位置起的字符，位置从 1 算起。</translation>
    </message>
    <message>
      <source>The class that is worth contacting.</source>
      <translation>值得联系的类别。</translation>
    </message>
    <message>
      <source>The class that the rates are of.</source>
      <translation>各比率所针对的类别。</translation>
    </message>
    <message>
      <source>The class that the rule votes for.</source>
      <translation>该规则投票支持的类别。</translation>
    </message>
    <message>
      <source>The clipboard holds no text; copy some cells first.</source>
      <translation>剪贴板中没有文本；请先复制一些单元格。</translation>
    </message>
    <message>
      <source>The cluster at “{address}” has no workers.</source>
      <translation>“{address}”处的集群没有工作节点。</translation>
    </message>
    <message>
      <source>The cluster stopped answering.</source>
      <translation>集群已停止响应。</translation>
    </message>
    <message>
      <source>The column that says when each related row became known.</source>
      <translation>表明每个关联行何时已知的列。</translation>
    </message>
    <message>
      <source>The column that the two tables share, such as a customer.</source>
      <translation>两个表共有的列，例如客户。</translation>
    </message>
    <message>
      <source>The column to predict.</source>
      <translation>要预测的列。</translation>
    </message>
    <message>
      <source>The column's effect</source>
      <translation>该列的效应</translation>
    </message>
    <message>
      <source>The columns say much about the class, and nothing found here needs mending first.</source>
      <translation>这些列能很好地说明类别，也没有发现需要先处理的问题。</translation>
    </message>
    <message>
      <source>The columns say much about the target, and nothing found here needs mending first.</source>
      <translation>这些列能很好地说明目标，也没有发现需要先处理的问题。</translation>
    </message>
    <message>
      <source>The commonest “{column}”; of equals, the first in the alphabet.</source>
      <translation>最常见的“{column}”；并列时取字母顺序靠前者。</translation>
    </message>
    <message>
      <source>The corrected network's two opinions of each row</source>
      <translation>校正网络对每一行的两种意见</translation>
    </message>
    <message>
      <source>The cost may be up to {cost}.</source>
      <translation>代价最多可能为{cost}。</translation>
    </message>
    <message>
      <source>The cost of a contact must be an amount of 0 or more (--action-cost).</source>
      <translation>每次联系的成本必须是不小于 0 的金额 (--action-cost)。</translation>
    </message>
    <message>
      <source>The cost: {cost}.</source>
      <translation>代价：{cost}。</translation>
    </message>
    <message>
      <source>The coverage must be from {least} to {most} (--coverage).</source>
      <translation>覆盖率必须在 {least} 到 {most} 之间 (--coverage)。</translation>
    </message>
    <message>
      <source>The curve peaks at {profit}, but the difference may well be luck.</source>
      <translation>曲线的峰值为 {profit}，但差异很可能出于偶然。</translation>
    </message>
    <message>
      <source>The curve shows {cost}, since it does not allow for luck in choosing the threshold.</source>
      <translation>曲线上为 {cost}，因为曲线没有扣除选择阈值时的运气成分。</translation>
    </message>
    <message>
      <source>The curves are for {label} against the rest. A dashed line is guessing or, for calibration, perfection.</source>
      <translation>以下曲线针对{label}与其余类别。虚线表示盲猜；在校准图中表示完全校准。</translation>
    </message>
    <message>
      <source>The cut was chosen on the folds, where its profit was {profit}.</source>
      <translation>截点是在各折上选定的，在那里的利润为 {profit}。</translation>
    </message>
    <message>
      <source>The cuts of “{name}” must be numbers.</source>
      <translation>“{name}”的切点必须是数字。</translation>
    </message>
    <message>
      <source>The data, and what was set aside</source>
      <translation>数据及被搁置的内容</translation>
    </message>
    <message>
      <source>The database cannot be read ({reason}).</source>
      <translation>无法读取数据库（{reason}）。</translation>
    </message>
    <message>
      <source>The database has no tables.</source>
      <translation>数据库中没有表。</translation>
    </message>
    <message>
      <source>The date in a text such as '2024-01-31' or '2024-01-31 09:30'.</source>
      <translation>'2024-01-31' 或 '2024-01-31 09:30' 这类文本中的日期。</translation>
    </message>
    <message>
      <source>The date so many years, months, days or other units later.</source>
      <translation>若干年、月、日或其他单位之后的日期。</translation>
    </message>
    <message>
      <source>The day of the month.</source>
      <translation>当月的第几天。</translation>
    </message>
    <message>
      <source>The day of the year, from 1 to 366.</source>
      <translation>当年的第几天，1 到 366。</translation>
    </message>
    <message>
      <source>The days from the first “{column}” to the as-of date.</source>
      <translation>从最早的“{column}”到截止日期的天数。</translation>
    </message>
    <message>
      <source>The days from the last “{column}” that has passed to the as-of date.</source>
      <translation>从已过去的最近一个“{column}”到截止日期的天数。</translation>
    </message>
    <message>
      <source>The decision in detail</source>
      <translation>决策详情</translation>
    </message>
    <message>
      <source>The decision, and what it is worth</source>
      <translation>决策及其价值</translation>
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
      <source>The end bars include the tails</source>
      <translation>两端的柱包含尾部</translation>
    </message>
    <message>
      <source>The error has kept growing, so future rows may do worse than is shown.</source>
      <translation>误差一直在增大，因此未来的行可能比显示的更差。</translation>
    </message>
    <message>
      <source>The error may grow by up to {cost}.</source>
      <translation>误差最多可能增加 {cost}。</translation>
    </message>
    <message>
      <source>The errors are clearly larger than was expected ({error} on average, against {expected}).</source>
      <translation>误差明显大于预期（平均为 {error}，预期为 {expected}）。</translation>
    </message>
    <message>
      <source>The export takes these steps itself, so give it the columns as they were before.</source>
      <translation>导出的模型会自行执行这些步骤，请提供处理之前的列。</translation>
    </message>
    <message>
      <source>The export would also replace “{other}”, which is not from an earlier one; move that file or choose another name.</source>
      <translation>导出还会替换“{other}”，而它并非来自之前的导出；请移走该文件或换一个名称。</translation>
    </message>
    <message>
      <source>The file gives its rows weights, which are not used: every row counts once.</source>
      <translation>该文件为各行指定了权重，但未予使用：每行只计一次。</translation>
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
      <source>The filter {condition} depends on the answer, so the scores hold only for new rows that turn out to be inside it.</source>
      <translation>筛选条件 {condition} 依赖于答案，因此评分仅适用于最终满足该条件的新行。</translation>
    </message>
    <message>
      <source>The filter {condition} is not true or false of a row; compare it with something, as in income &gt; 0.</source>
      <translation>筛选条件 {condition} 的结果不是真或假；请将其与某个值比较，例如 income &gt; 0。</translation>
    </message>
    <message>
      <source>The filter {condition} leaves no rows.</source>
      <translation>筛选条件 {condition} 没有留下任何行。</translation>
    </message>
    <message>
      <source>The final test has no column “{name}”, so each row counts once.</source>
      <translation>最终测试没有“{name}”列，因此每行只计一次。</translation>
    </message>
    <message>
      <source>The final test has no row of {classes}.</source>
      <translation>最终测试中没有 {classes} 的行。</translation>
    </message>
    <message>
      <source>The final test has too few rows of {classes} to score them well.</source>
      <translation>最终测试中 {classes} 的行太少，难以准确评分。</translation>
    </message>
    <message>
      <source>The final test has {rows} with a value of “{name}”, and needs {needed}.</source>
      <translation>最终测试中“{name}”有值的只有 {rows}，而至少需要 {needed}。</translation>
    </message>
    <message>
      <source>The final test “{file}” lacks {names}; add those columns to it, or set them aside (--ignore).</source>
      <translation>最终测试“{file}”缺少 {names}；请补上这些列，或将其搁置 (--ignore)。</translation>
    </message>
    <message>
      <source>The final test's date {text} could have the day or the month first; write the year first, as in 2024-12-31.</source>
      <translation>最终测试的日期 {text} 分不清日在前还是月在前；请把年份写在前面，如 2024-12-31。</translation>
    </message>
    <message>
      <source>The final test's date {text} is no date; write it as in 2024-12-31.</source>
      <translation>最终测试的日期 {text} 不是日期；请写成 2024-12-31 的形式。</translation>
    </message>
    <message>
      <source>The final test's score leaves out {rows} of a class that no training row has, which the model cannot get right.</source>
      <translation>最终测试的得分不含 {rows}：其类别在训练行中不存在，模型不可能答对。</translation>
    </message>
    <message>
      <source>The final test's values of “{name}” are not the classes that training has, {classes}.</source>
      <translation>最终测试中“{name}”的取值不是训练所用的类别 {classes}。</translation>
    </message>
    <message>
      <source>The first characters.</source>
      <translation>开头的若干字符。</translation>
    </message>
    <message>
      <source>The first value that is not a gap.</source>
      <translation>第一个不是缺失值的值。</translation>
    </message>
    <message>
      <source>The forecast is weighted, but these measures count each row once.</source>
      <translation>预估已加权，但这些度量把每行只计一次。</translation>
    </message>
    <message>
      <source>The formula is empty.</source>
      <translation>公式为空。</translation>
    </message>
    <message>
      <source>The gap is real, but tiny.</source>
      <translation>确有差距，但很小。</translation>
    </message>
    <message>
      <source>The greatest number or latest date, skipping gaps.</source>
      <translation>最大的数或最晚的日期，跳过缺失值。</translation>
    </message>
    <message>
      <source>The harmonic mean of precision and recall.</source>
      <translation>精确率与召回率的调和平均数。</translation>
    </message>
    <message>
      <source>The header cannot be row {row}: the table is shorter.</source>
      <translation>表头不能设在第 {row} 行：表格没有这么多行。</translation>
    </message>
    <message>
      <source>The high end of its range.</source>
      <translation>区间的上限。</translation>
    </message>
    <message>
      <source>The highest “{column}”.</source>
      <translation>“{column}”的最大值。</translation>
    </message>
    <message>
      <source>The hour, from 0 to 23.</source>
      <translation>小时，0 到 23。</translation>
    </message>
    <message>
      <source>The kept columns are what rough-set theory calls a reduct.</source>
      <translation>保留的列在粗糙集理论中称为约简。</translation>
    </message>
    <message>
      <source>The kept columns' intervals settle the class of {kept:.1%} of these rows without exception, and all columns' {full:.1%}. Rough-set theory calls that share dependency. Even a column of noise raises it, so it does not say how well new rows are predicted.</source>
      <translation>保留列的区间能毫无例外地确定这些行中 {kept:.1%} 的类别，全部列则为 {full:.1%}。粗糙集理论把这一比例称为依赖度。即使是噪声列也会提高它，所以它不能说明对新行的预测有多好。</translation>
    </message>
    <message>
      <source>The key column “{name}” has the name of a result column (--key).</source>
      <translation>键列“{name}”与某个结果列同名（--key）。</translation>
    </message>
    <message>
      <source>The kind of database that will run the query.</source>
      <translation>将运行该查询的数据库类型。</translation>
    </message>
    <message>
      <source>The largest misses hide what {model} has learned: its average miss (MAE) is {error}, against {guess} for guessing. Check the worst rows, or aim for MAE (--metric mae).</source>
      <translation>最大的几个误差掩盖了{model}学到的规律：它的平均误差（MAE）为 {error}，盲猜为 {guess}。请检查误差最大的行，或以 MAE 为优化目标 (--metric mae)。</translation>
    </message>
    <message>
      <source>The last characters.</source>
      <translation>末尾的若干字符。</translation>
    </message>
    <message>
      <source>The least number or earliest date, skipping gaps.</source>
      <translation>最小的数或最早的日期，跳过缺失值。</translation>
    </message>
    <message>
      <source>The list must have from 1 row to ten billion (--list-size).</source>
      <translation>名单的行数必须在 1 到一百亿之间 (--list-size)。</translation>
    </message>
    <message>
      <source>The logarithm to base 10.</source>
      <translation>以 10 为底的对数。</translation>
    </message>
    <message>
      <source>The logarithm to base 2.</source>
      <translation>以 2 为底的对数。</translation>
    </message>
    <message>
      <source>The loss is more than luck.</source>
      <translation>这一损失并非偶然。</translation>
    </message>
    <message>
      <source>The low end of its range.</source>
      <translation>区间的下限。</translation>
    </message>
    <message>
      <source>The lowest and the highest probability.</source>
      <translation>最低和最高的概率。</translation>
    </message>
    <message>
      <source>The lowest “{column}”.</source>
      <translation>“{column}”的最小值。</translation>
    </message>
    <message>
      <source>The main drivers</source>
      <translation>主要影响因素</translation>
    </message>
    <message>
      <source>The map shows {share:.0%} of how rows differ. It ignores their classes, so a clump need not be a class.</source>
      <translation>分布图体现了行与行之间 {share:.0%} 的差异。它不考虑类别，所以一团点不一定是一个类别。</translation>
    </message>
    <message>
      <source>The map shows {share:.0%} of how rows differ. The target only colours them: the lighter, the higher.</source>
      <translation>分布图体现了行与行之间 {share:.0%} 的差异。目标只决定颜色：越浅表示数值越高。</translation>
    </message>
    <message>
      <source>The mean of the matching rows.</source>
      <translation>匹配行的平均值。</translation>
    </message>
    <message>
      <source>The mean of “{column}”.</source>
      <translation>“{column}”的平均值。</translation>
    </message>
    <message>
      <source>The mean prediction when every row is given a value</source>
      <translation>所有行都取某个值时的平均预测</translation>
    </message>
    <message>
      <source>The mean probability, which should be near the rate.</source>
      <translation>平均概率，应当接近实际比率。</translation>
    </message>
    <message>
      <source>The measure that every step leads with. Automatic is RMSE for a number, AUC when one class has over two thirds of the rows, and accuracy otherwise.</source>
      <translation>每一步都首先给出的指标。预测数值时，“自动”为 RMSE；某一类别超过三分之二的行时为 AUC，否则为准确率。</translation>
    </message>
    <message>
      <source>The median of the matching rows.</source>
      <translation>匹配行的中位数。</translation>
    </message>
    <message>
      <source>The median range</source>
      <translation>范围的中位数</translation>
    </message>
    <message>
      <source>The middle 80% of rows</source>
      <translation>居中的 80% 的行</translation>
    </message>
    <message>
      <source>The minute, from 0 to 59.</source>
      <translation>分钟，0 到 59。</translation>
    </message>
    <message>
      <source>The model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>The model also needs the related table “{name}” (--related).</source>
      <translation>模型还需要关联表“{name}” (--related)。</translation>
    </message>
    <message>
      <source>The model answers this from {columns}, and learned from {rows} of {file}.</source>
      <translation>模型根据 {columns}来回答，并从{file}的 {rows}中学习。</translation>
    </message>
    <message>
      <source>The model does not pick rows clearly better than chance, and contacting at random does not pay.</source>
      <translation>模型挑选的行并不明显优于随机挑选，而随机联系无利可图。</translation>
    </message>
    <message>
      <source>The model does not pick rows clearly better than chance.</source>
      <translation>模型挑选的行并不明显优于随机挑选。</translation>
    </message>
    <message>
      <source>The model does the same to new rows, which need {names}.</source>
      <translation>模型会对新行做同样的处理，新行需要包含 {names}。</translation>
    </message>
    <message>
      <source>The model expects {subject} to make up {predicted}; they make up {actual} ({low} to {high}). Tenth by tenth, it is {points} points off on average.</source>
      <translation>模型预计{subject}占 {predicted}；实际占 {actual}（{low} 至 {high}）。按十分位看，平均偏差 {points} 个百分点。</translation>
    </message>
    <message>
      <source>The model is clearly worse on the final test: {metric} {score}, against {folds} in cross-validation. Expect the worse figure on rows like those.</source>
      <translation>模型在最终测试上明显更差：{metric} {score}，交叉验证为 {folds}。对于类似的行，请以较差的数字为准。</translation>
    </message>
    <message>
      <source>The model is from an earlier Discern and keeps rare values of {names} hidden, so it must be trained again before it can be exported.</source>
      <translation>该模型来自较早版本的 Discern，隐藏了{names}中的罕见值，因此必须重新训练后才能导出。</translation>
    </message>
    <message>
      <source>The model is out of date: the table or a setting has changed since it was trained.</source>
      <translation>模型已过期：训练之后，表格或设置有了更改。</translation>
    </message>
    <message>
      <source>The model is too large for an ONNX file, which holds 2 GB.</source>
      <translation>模型太大，超出了 ONNX 文件 2 GB 的上限。</translation>
    </message>
    <message>
      <source>The model is typically off by {error}, where guessing is off by {guess}</source>
      <translation>模型的典型误差为 {error}，而盲猜为 {guess}</translation>
    </message>
    <message>
      <source>The model itself</source>
      <translation>模型本身</translation>
    </message>
    <message>
      <source>The model learned from about {share} of these rows, which flatters it here.</source>
      <translation>这些行中约有 {share} 是模型学习过的，因此这里的成绩偏高。</translation>
    </message>
    <message>
      <source>The model learned only from rows where {condition}. The export scores every row, and does not flag the others.</source>
      <translation>模型只从满足 {condition} 的行中学习。导出的模型会为每一行评分，不会标记其他行。</translation>
    </message>
    <message>
      <source>The model learns only from the rows that you keep. Any row can be scored.</source>
      <translation>模型只从保留的行中学习。任何行都可以预测。</translation>
    </message>
    <message>
      <source>The model names the right class for {share} of rows (likely {low} to {high})</source>
      <translation>模型对 {share} 的行给出正确类别（可能在 {low} 至 {high}）</translation>
    </message>
    <message>
      <source>The model of run {number} is not kept.</source>
      <translation>第 {number} 次运行的模型未保留。</translation>
    </message>
    <message>
      <source>The model on Results stays as it is.</source>
      <translation>“结果”中的模型保持不变。</translation>
    </message>
    <message>
      <source>The model ranks these rows clearly worse than was expected (AUC {auc} against {expected}).</source>
      <translation>模型对这些行的排序明显差于预期（AUC 为 {auc}，预期为 {expected}）。</translation>
    </message>
    <message>
      <source>The model reads words from the free text in {names}, which cannot be exported.</source>
      <translation>模型读取了{names}中自由文本的词语，这部分无法导出。</translation>
    </message>
    <message>
      <source>The model saves about {money} per 1,000 rows</source>
      <translation>模型每 1,000 行约节省 {money}</translation>
    </message>
    <message>
      <source>The model seldom calls a row {label}, so use it to rank rows instead.</source>
      <translation>模型很少把行判为{label}，因此请用它来给行排序。</translation>
    </message>
    <message>
      <source>The model that is saved, and that scores new rows.</source>
      <translation>将被保存、并用于为新数据评分的模型。</translation>
    </message>
    <message>
      <source>The model then picks the rows above the best cut, and follows these entries.</source>
      <translation>模型将选出高于最佳截点的行，并随这些输入而变。</translation>
    </message>
    <message>
      <source>The model uses no column.</source>
      <translation>模型没有使用任何列。</translation>
    </message>
    <message>
      <source>The model was chosen for how it ranks rows, and no threshold was set. Of a rare class it will name few, so rank by the probability.</source>
      <translation>该模型按排序效果选出，且未设阈值。少见的类别很少会被判出，因此请按概率排序。</translation>
    </message>
    <message>
      <source>The model was trained on most of these rows, so their score is not a fair test.</source>
      <translation>这些行大部分曾用于训练模型，这个得分不是公平的检验。</translation>
    </message>
    <message>
      <source>The model was trained on some of these rows, so their score is not a fair test.</source>
      <translation>这些行有一部分曾用于训练模型，这个得分不是公平的检验。</translation>
    </message>
    <message>
      <source>The model was trained on these rows, so their score is not a fair test.</source>
      <translation>模型正是用这些行训练的，这个得分不是公平的检验。</translation>
    </message>
    <message>
      <source>The model was trained with other import settings, so the project has it only in its history; save the model too, or run again.</source>
      <translation>模型是用其他导入设置训练的，因此项目只在历史中保留它；请另行保存模型，或重新运行。</translation>
    </message>
    <message>
      <source>The model's score</source>
      <translation>模型的得分</translation>
    </message>
    <message>
      <source>The model's score has not clearly shifted.</source>
      <translation>模型的得分没有明显偏移。</translation>
    </message>
    <message>
      <source>The model's score has shifted.</source>
      <translation>模型的得分已发生偏移。</translation>
    </message>
    <message>
      <source>The model's score is stable.</source>
      <translation>模型的得分稳定。</translation>
    </message>
    <message>
      <source>The model's share in the ensemble.</source>
      <translation>该模型在集成中所占的份额。</translation>
    </message>
    <message>
      <source>The models compared</source>
      <translation>模型比较</translation>
    </message>
    <message>
      <source>The models of up to {count} earlier runs are kept, within {size} MB. The oldest go first, and their lines stay.</source>
      <translation>最多保留之前 {count} 次运行的模型，总计不超过 {size} MB。最早的先被移除，其记录仍保留。</translation>
    </message>
    <message>
      <source>The month, from 1 to 12.</source>
      <translation>月份，1 到 12。</translation>
    </message>
    <message>
      <source>The most that a run may take.</source>
      <translation>一次运行最多可用的时间。</translation>
    </message>
    <message>
      <source>The most that you can spend on contacts.</source>
      <translation>联系所能花费的上限。</translation>
    </message>
    <message>
      <source>The name “{name}” has a character that a query in {database} cannot hold.</source>
      <translation>名称“{name}”含有 {database} 的查询无法容纳的字符。</translation>
    </message>
    <message>
      <source>The name “{name}” is too long for {database}.</source>
      <translation>名称“{name}”对 {database} 来说太长。</translation>
    </message>
    <message>
      <source>The natural logarithm.</source>
      <translation>自然对数。</translation>
    </message>
    <message>
      <source>The network against the forest</source>
      <translation>神经网络与森林的对比</translation>
    </message>
    <message>
      <source>The network and the forest disagree on {rows} ({share}). Against {better}, the referee fixed {fixed} and broke {broken}.</source>
      <translation>神经网络与森林在 {rows}（{share}）上有分歧。与{better}相比，裁判改对了 {fixed} 行，改错了 {broken} 行。</translation>
    </message>
    <message>
      <source>The network learns categories and words, and the forest numbers.</source>
      <translation>神经网络学习类别和词语，森林学习数值。</translation>
    </message>
    <message>
      <source>The next step (Alt+Right)</source>
      <translation>下一步（Alt+Right）</translation>
    </message>
    <message>
      <source>The number of characters.</source>
      <translation>字符数。</translation>
    </message>
    <message>
      <source>The number of different values of “{column}”.</source>
      <translation>“{column}”不同取值的个数。</translation>
    </message>
    <message>
      <source>The number of ranges must be from 2 to {most}.</source>
      <translation>分段数必须在 2 到 {most} 之间。</translation>
    </message>
    <message>
      <source>The number of rows in the last {days} days, less that in the {days} days before.</source>
      <translation>最近 {days} 天的行数，减去此前 {days} 天的行数。</translation>
    </message>
    <message>
      <source>The number of rows whose “{column}” has passed.</source>
      <translation>“{column}”已过去的行数。</translation>
    </message>
    <message>
      <source>The number of rows with a “{column}”.</source>
      <translation>有“{column}”的行数。</translation>
    </message>
    <message>
      <source>The number of rows.</source>
      <translation>行数。</translation>
    </message>
    <message>
      <source>The number raised to a power.</source>
      <translation>该数的乘方。</translation>
    </message>
    <message>
      <source>The number without its sign.</source>
      <translation>绝对值。</translation>
    </message>
    <message>
      <source>The odds against the positive class are base odds × 2 ^ ((score − base score) / points to double), and its chance is 1 / (1 + those odds).</source>
      <translation>非正类与正类之比为 基准几率 × 2 ^ ((分数 − 基准分) / 翻倍分数)，正类的概率为 1 / (1 + 该比值)。</translation>
    </message>
    <message>
      <source>The open table</source>
      <translation>当前表格</translation>
    </message>
    <message>
      <source>The others are scored as new ({count}).</source>
      <translation>其余的行按新数据评分（{count}）。</translation>
    </message>
    <message>
      <source>The parts that the training rows are cut into, to be scored in turn.</source>
      <translation>训练行被分成的份数，各份轮流用于评分。</translation>
    </message>
    <message>
      <source>The pattern changed around {day}, so earlier rows are not used.</source>
      <translation>规律在 {day} 前后发生了变化，因此不使用此前的行。</translation>
    </message>
    <message>
      <source>The pattern changed around {day}, so only later rows are scored.</source>
      <translation>规律在 {day} 前后发生了变化，因此只对此后的行评分。</translation>
    </message>
    <message>
      <source>The plots follow one fold. The score comes when all have ended.</source>
      <translation>图中只显示一折。所有折结束后才有得分。</translation>
    </message>
    <message>
      <source>The points are in the units of the number, and add up to its prediction.</source>
      <translation>分值以该数值的单位计，相加即为预测值。</translation>
    </message>
    <message>
      <source>The points that this value loses or gains.</source>
      <translation>这个取值失去或得到的分数。</translation>
    </message>
    <message>
      <source>The positive class, for F1.</source>
      <translation>正类，用于计算 F1。</translation>
    </message>
    <message>
      <source>The predicted class, as text.</source>
      <translation>预测的类别，文本形式。</translation>
    </message>
    <message>
      <source>The predicted number.</source>
      <translation>预测的数值。</translation>
    </message>
    <message>
      <source>The predicted total is off by {share}.</source>
      <translation>预测的合计偏差 {share}。</translation>
    </message>
    <message>
      <source>The prediction, with the pushes so far.</source>
      <translation>计入以上各项推动后的预测。</translation>
    </message>
    <message>
      <source>The predictions average {mean} and total {total}.</source>
      <translation>预测值平均为 {mean}，合计 {total}。</translation>
    </message>
    <message>
      <source>The predictions average {mean}.</source>
      <translation>预测值平均为 {mean}。</translation>
    </message>
    <message>
      <source>The predictions average {mean}; medians do not add up to a total.</source>
      <translation>预测值平均为 {mean}；中位数相加不等于总量。</translation>
    </message>
    <message>
      <source>The predictions run high: their mean is {predicted}, against {actual}.</source>
      <translation>预测偏高：其平均值为 {predicted}，实际为 {actual}。</translation>
    </message>
    <message>
      <source>The predictions run low: their mean is {predicted}, against {actual}.</source>
      <translation>预测偏低：其平均值为 {predicted}，实际为 {actual}。</translation>
    </message>
    <message>
      <source>The probabilities' squared error: 0 is perfect.</source>
      <translation>概率的平方误差：0 为完美。</translation>
    </message>
    <message>
      <source>The probability of “{name}”.</source>
      <translation>“{name}”的概率。</translation>
    </message>
    <message>
      <source>The profit from the top {rows} is about {profit} (95% interval {low} to {high}).</source>
      <translation>前 {rows}的利润约为 {profit}（95% 区间 {low} 至 {high}）。</translation>
    </message>
    <message>
      <source>The project has had {runs}. The best of many runs tends to look better than it is.</source>
      <translation>本项目已有 {runs}。多次运行中最好的一次往往显得比实际更好。</translation>
    </message>
    <message>
      <source>The project has no run {number}.</source>
      <translation>项目中没有第 {number} 次运行。</translation>
    </message>
    <message>
      <source>The published figures are ten-fold accuracies on Liver Disorders (341 distinct rows, 100 clusters, 8 runs a group) and Hepatitis (80 complete rows, 30 clusters, 5 runs). They do not apply to another table. UCI notes that Liver Disorders' last column is a split flag, not a diagnosis.</source>
      <translation>论文的数字是在 Liver Disorders（341 个不重复的行，100 个聚类，每组运行 8 次）和 Hepatitis（80 个完整的行，30 个聚类，运行 5 次）上的十折准确率，不适用于其他表格。UCI 指出，Liver Disorders 的最后一列是数据划分标记，并非诊断结果。</translation>
    </message>
    <message>
      <source>The published figures were measured on 2,088 Dry Bean rows: 522 each of BARBUNYA, BOMBAY, CALI and SEKER, reduced from 16 columns to 8. They do not apply to another table. The wide network stands here for the article's FastAI network.</source>
      <translation>论文的数字测自 Dry Bean 的 2,088 行：BARBUNYA、BOMBAY、CALI 和 SEKER 各 522 行，16 列约简为 8 列。这些数字不适用于其他表格。这里用宽神经网络代替论文中的 FastAI 网络。</translation>
    </message>
    <message>
      <source>The published figures were measured on LendingClub's loans (about 42,500 rows, with Fully Paid, the large class, coded as 1), and do not apply to another table. The article picks the rows to correct by reading their test labels, which Discern never does, so its corrected scores cannot be compared even on those loans.</source>
      <translation>论文的数字测自 LendingClub 的贷款数据（约 42,500 行，多数类 Fully Paid 编码为 1），不适用于其他表格。论文通过读取测试标签来挑选要校正的行，而 Discern 从不这样做，因此即使在这些贷款数据上，校正后的得分也不可比。</translation>
    </message>
    <message>
      <source>The published figures were measured on the article's 290 generated tables of 500 rows and two columns, against the mean accuracy. The tables generated here are of the same kinds, but not the same ones. The figures do not apply to a folder of yours.</source>
      <translation>论文的数字测自其 290 个生成的表格（各 500 行、两列），对照的是平均准确率。这里生成的表格种类相同，但并非同一批。这些数字不适用于你自己的文件夹。</translation>
    </message>
    <message>
      <source>The quarter, from 1 to 4.</source>
      <translation>季度，1 到 4。</translation>
    </message>
    <message>
      <source>The question</source>
      <translation>要回答的问题</translation>
    </message>
    <message>
      <source>The range ends before it starts.</source>
      <translation>范围的终点早于起点。</translation>
    </message>
    <message>
      <source>The range from low to high should hold {share} of true values.</source>
      <translation>从 low 到 high 的区间应包含 {share} 的真实值。</translation>
    </message>
    <message>
      <source>The ranges held for {share} of rows, short of the {coverage} that was asked for.</source>
      <translation>只有 {share} 的行落在各自的范围内，低于要求的 {coverage}。</translation>
    </message>
    <message>
      <source>The reduct</source>
      <translation>约简</translation>
    </message>
    <message>
      <source>The reduct is the set of columns that Reduce keeps.</source>
      <translation>约简是“约简”步骤保留的那些列。</translation>
    </message>
    <message>
      <source>The remainder, with the number's sign.</source>
      <translation>余数，符号与被除数相同。</translation>
    </message>
    <message>
      <source>The report then lists the ten worst rows, and plots rows as dots.</source>
      <translation>报告将列出误差最大的十行，并把各行画成点。</translation>
    </message>
    <message>
      <source>The results will appear here.</source>
      <translation>结果将显示在这里。</translation>
    </message>
    <message>
      <source>The risks</source>
      <translation>风险</translation>
    </message>
    <message>
      <source>The rows are grouped by what was predicted.</source>
      <translation>各行按预测值分组。</translation>
    </message>
    <message>
      <source>The rows likeliest to be this class come first.</source>
      <translation>最可能属于此类别的行排在前面。</translation>
    </message>
    <message>
      <source>The rows of “{file}” were added for training.</source>
      <translation>已加入“{file}”的行用于训练。</translation>
    </message>
    <message>
      <source>The rows that are shown, in this order.</source>
      <translation>当前显示的行，按此顺序。</translation>
    </message>
    <message>
      <source>The rows that match and are of this class.</source>
      <translation>与规则匹配且属于该类别的行数。</translation>
    </message>
    <message>
      <source>The rows that match, among those learned from.</source>
      <translation>用于学习的行中与规则匹配的行数。</translation>
    </message>
    <message>
      <source>The rows that you will choose from.</source>
      <translation>将从中挑选的行。</translation>
    </message>
    <message>
      <source>The run was cut short ({counts}), so this is not the method in full as published.</source>
      <translation>运行没有跑完（{counts}），因此这不是完整的论文原法。</translation>
    </message>
    <message>
      <source>The same figure for all rows, to compare with.</source>
      <translation>全部行的同一数值，供比较。</translation>
    </message>
    <message>
      <source>The sample standard deviation of “{column}”.</source>
      <translation>“{column}”的样本标准差。</translation>
    </message>
    <message>
      <source>The score as models join</source>
      <translation>得分随模型加入的变化</translation>
    </message>
    <message>
      <source>The score has kept falling, so future rows may do worse than is shown.</source>
      <translation>得分一直在下降，因此未来的行可能比显示的更差。</translation>
    </message>
    <message>
      <source>The score leaves out {rows} whose label is not a finite number.</source>
      <translation>有 {rows}的标签不是有限的数值，未计入得分。</translation>
    </message>
    <message>
      <source>The score rests on so few, so check their values.</source>
      <translation>得分取决于这少数几行，请检查它们的值。</translation>
    </message>
    <message>
      <source>The score times the value of a point, within any limits.</source>
      <translation>总分乘以每分的数值，且不超出上下限。</translation>
    </message>
    <message>
      <source>The scorecard's total.</source>
      <translation>评分卡的总分。</translation>
    </message>
    <message>
      <source>The scorecard, which adds up by hand, is not clearly worse ({scores}).</source>
      <translation>可以手工加总的评分卡并不明显更差（{scores}）。</translation>
    </message>
    <message>
      <source>The scored rows that are of this class.</source>
      <translation>参与评分的行中属于该类别的行数。</translation>
    </message>
    <message>
      <source>The selection rate over the highest segment's. Under 0.8 is often questioned.</source>
      <translation>入选率与最高的细分群体之比。低于 0.8 常受质疑。</translation>
    </message>
    <message>
      <source>The selection rate: the share of rows that the model calls {label}.</source>
      <translation>入选率：被模型判为 {label} 的行所占比例。</translation>
    </message>
    <message>
      <source>The shaded line is the model that is saved and that scores new rows.</source>
      <translation>带底色的一行是将被保存、并用于为新数据评分的模型。</translation>
    </message>
    <message>
      <source>The share of matching rows that are of this class. Counted on the rows learned from.</source>
      <translation>匹配的行中属于该类别的比例，按训练所用的行统计。</translation>
    </message>
    <message>
      <source>The share of rows that are {label}.</source>
      <translation>属于 {label} 的行所占比例。</translation>
    </message>
    <message>
      <source>The share of rows whose actual value is within their range.</source>
      <translation>实际值落在各自范围内的行所占的比例。</translation>
    </message>
    <message>
      <source>The share of rows whose true value should lie between low and high.</source>
      <translation>真实值应落在 low 与 high 之间的行所占的比例。</translation>
    </message>
    <message>
      <source>The share of rows within an error</source>
      <translation>误差不超过某值的行所占比例</translation>
    </message>
    <message>
      <source>The share of the bin's rows that are {label}.</source>
      <translation>该分箱中{label}所占的比例。</translation>
    </message>
    <message>
      <source>The share of the other rows that the model calls {label}.</source>
      <translation>其他行中被模型判为 {label} 的比例。</translation>
    </message>
    <message>
      <source>The share of the variance that the column explains alone.</source>
      <translation>该列单独解释的方差比例。</translation>
    </message>
    <message>
      <source>The share of this class's rows that match.</source>
      <translation>该类别的行中与规则匹配的比例。</translation>
    </message>
    <message>
      <source>The share of {label} rows that the model finds.</source>
      <translation>模型找到的 {label} 行所占比例。</translation>
    </message>
    <message>
      <source>The share of {subject} in this tenth and those above it.</source>
      <translation>{subject}在此十分位及以上所占的比例。</translation>
    </message>
    <message>
      <source>The share that succeed must be above 0% and at most 100% (--success-rate 0.3 or 30%).</source>
      <translation>成功比例必须大于 0% 且不超过 100% (--success-rate 0.3 or 30%)。</translation>
    </message>
    <message>
      <source>The sheet Categories lists every category.</source>
      <translation>“类别明细”工作表列出了每个类别。</translation>
    </message>
    <message>
      <source>The sheet or table to read.</source>
      <translation>要读取的工作表或表格。</translation>
    </message>
    <message>
      <source>The square root.</source>
      <translation>平方根。</translation>
    </message>
    <message>
      <source>The start of the date's year, month, week or other unit.</source>
      <translation>日期所在的年、月、周或其他单位的起点。</translation>
    </message>
    <message>
      <source>The step before (Alt+Left)</source>
      <translation>上一步（Alt+Left）</translation>
    </message>
    <message>
      <source>The strength of the rule's vote, in log-odds.</source>
      <translation>规则投票的强度，以对数几率表示。</translation>
    </message>
    <message>
      <source>The surer half of the rows are {share} right</source>
      <translation>较有把握的一半行中，{share} 正确</translation>
    </message>
    <message>
      <source>The table</source>
      <translation>表格</translation>
    </message>
    <message>
      <source>The table changes with {column}, so models are scored forward in time.</source>
      <translation>表格随{column}变化，因此模型按时间向前评分。</translation>
    </message>
    <message>
      <source>The table changes with “{name}”, so models are scored forward in time: a simple model was typically off by {at_random} on a random split, but by {forward} on rows later than it learned from.</source>
      <translation>表格随“{name}”变化，因此模型按时间向前评分：一个简单模型在随机划分时的典型误差为 {at_random}，而在晚于所学数据的行上为 {forward}。</translation>
    </message>
    <message>
      <source>The table changes with “{name}”, so models are scored forward in time: for a simple model that learned from all earlier rows, {measure} fell from {at_random} on a random split to {forward} on later rows.</source>
      <translation>表格随“{name}”变化，因此模型按时间向前评分：一个用全部较早行学习的简单模型，其{measure}从随机划分时的 {at_random} 降至较晚行上的 {forward}。</translation>
    </message>
    <message>
      <source>The table has a header but no rows of data.</source>
      <translation>表格只有表头，没有数据行。</translation>
    </message>
    <message>
      <source>The table has changed since that run, so it cannot be restored.</source>
      <translation>那次运行之后表格已改变，无法恢复。</translation>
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
      <source>The table is not checked for change over time, so the score may be too high.</source>
      <translation>未检查表格是否随时间变化，因此得分可能偏高。</translation>
    </message>
    <message>
      <source>The table is not ready</source>
      <translation>表格尚未就绪</translation>
    </message>
    <message>
      <source>The table is too large for an Excel sheet; save it as .csv or .parquet.</source>
      <translation>表格太大，Excel 工作表容纳不下；请保存为 .csv 或 .parquet。</translation>
    </message>
    <message>
      <source>The table lacks {columns} that the model needs: {names}.</source>
      <translation>表格缺少模型所需的 {columns}：{names}。</translation>
    </message>
    <message>
      <source>The table lacks {names}, which the project uses.</source>
      <translation>表格缺少项目用到的{names}。</translation>
    </message>
    <message>
      <source>The table lacks “{name}”, its key to “{file}”.</source>
      <translation>表格缺少“{name}”，它是连接“{file}”的键。</translation>
    </message>
    <message>
      <source>The table lacks “{name}”, the date before which rows of “{file}” count; add it, or give one date for all rows (--as-of).</source>
      <translation>表格缺少“{name}”，只有此日期之前的“{file}”的行才计入；请添加该列，或为所有行指定一个日期 (--as-of)。</translation>
    </message>
    <message>
      <source>The table needs these columns, under exactly these names. A gap is NULL.</source>
      <translation>表中须有以下各列，且名称完全一致。空缺为 NULL。</translation>
    </message>
    <message>
      <source>The table or view to score, as name or schema.name.</source>
      <translation>要评分的表或视图，写作 name 或 schema.name。</translation>
    </message>
    <message>
      <source>The table's cells.</source>
      <translation>表格的单元格。</translation>
    </message>
    <message>
      <source>The target, “{name}”, was worked out as {formula}.</source>
      <translation>目标“{name}”按 {formula} 计算得出。</translation>
    </message>
    <message>
      <source>The text was read as {encoding}, which gives {words}; if that looks garbled, choose the encoding (--encoding).</source>
      <translation>文本按 {encoding} 读取，得到{words}；如果看起来是乱码，请选择编码 (--encoding)。</translation>
    </message>
    <message>
      <source>The texts joined, skipping gaps.</source>
      <translation>连接各文本，跳过缺失值。</translation>
    </message>
    <message>
      <source>The top 20% hold {share} of {subject}</source>
      <translation>前 20% 包含了{subject}的 {share}</translation>
    </message>
    <message>
      <source>The top of the list must have from 1 row to ten billion (--top).</source>
      <translation>名单前列的行数必须在 1 到一百亿之间 (--top)。</translation>
    </message>
    <message>
      <source>The total is off by more than chance, so allow for that when adding predictions up.</source>
      <translation>总额的偏差并非偶然，把预测值相加时请考虑这一点。</translation>
    </message>
    <message>
      <source>The total of “{column}” in the last {days} days, less that in the {days} days before.</source>
      <translation>最近 {days} 天“{column}”的合计，减去此前 {days} 天的合计。</translation>
    </message>
    <message>
      <source>The total of “{column}”.</source>
      <translation>“{column}”的合计。</translation>
    </message>
    <message>
      <source>The training rows</source>
      <translation>训练行</translation>
    </message>
    <message>
      <source>The typical error (RMSE) will most likely be {expected}.</source>
      <translation>典型误差（RMSE）最可能为 {expected}。</translation>
    </message>
    <message>
      <source>The typical miss is the RMSE, in which large ones weigh more: {error}, 95% interval {low} to {high}.</source>
      <translation>典型误差指 RMSE，较大的误差在其中权重更大：{error}，95% 区间为 {low} 至 {high}。</translation>
    </message>
    <message>
      <source>The typical miss is the average one (MAE): {error}, 95% interval {low} to {high}.</source>
      <translation>典型误差指平均误差（MAE）：{error}，95% 区间为 {low} 至 {high}。</translation>
    </message>
    <message>
      <source>The validation names {count} more.</source>
      <translation>验证部分另列出 {count} 项。</translation>
    </message>
    <message>
      <source>The value is multiplied by the row's {target}: enter 0.2 if a success earns a fifth of it.</source>
      <translation>价值会乘以该行的 {target}：若一次成功可赚其五分之一，请输入 0.2。</translation>
    </message>
    <message>
      <source>The value of a success must be an amount above 0 (--success-value).</source>
      <translation>每次成功的价值必须是大于 0 的金额 (--success-value)。</translation>
    </message>
    <message>
      <source>The value, or a gap if it equals the other.</source>
      <translation>该值；若等于另一个值则为缺失值。</translation>
    </message>
    <message>
      <source>The weights in “{name}” are so uneven that the table tells only as much as {rows}, and {needed} are needed; check the largest.</source>
      <translation>“{name}”中的权重过于悬殊，整张表的信息量只相当于 {rows}，而至少需要 {needed} 行；请检查最大的权重。</translation>
    </message>
    <message>
      <source>The whole months between two dates.</source>
      <translation>两个日期之间的整月数。</translation>
    </message>
    <message>
      <source>The whole years between two dates, as in an age.</source>
      <translation>两个日期之间的整年数，如周岁。</translation>
    </message>
    <message>
      <source>The workbook has no saved values for its formulas, such as the one in {cell}; open it in a spreadsheet program and save it again.</source>
      <translation>工作簿中的公式（例如 {cell} 中的公式）没有保存计算结果；请用电子表格程序打开并重新保存。</translation>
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
      <source>The year.</source>
      <translation>年份。</translation>
    </message>
    <message>
      <source>The {program} file is damaged, truncated or password-protected.</source>
      <translation>{program} 文件已损坏、不完整或有密码保护。</translation>
    </message>
    <message>
      <source>The {share} range is {low} to {high}.</source>
      <translation>{share} 区间为 {low} 到 {high}。</translation>
    </message>
    <message>
      <source>Their accuracy (%)</source>
      <translation>其准确率（%）</translation>
    </message>
    <message>
      <source>Their mean {target} is {typical}, against {overall} for all rows.</source>
      <translation>它们的 {target} 平均值为 {typical}，全部行为 {overall}。</translation>
    </message>
    <message>
      <source>Their median {target} is {typical}, against {overall} for all rows.</source>
      <translation>它们的 {target} 中位数为 {typical}，全部行为 {overall}。</translation>
    </message>
    <message>
      <source>Their rows were held out in different ways, which alone can move a score.</source>
      <translation>两者留出行的方式不同，仅此一点就可能改变得分。</translation>
    </message>
    <message>
      <source>Their share of this tenth's rows.</source>
      <translation>它们在此十分位中所占的比例。</translation>
    </message>
    <message>
      <source>Then</source>
      <translation>那么</translation>
    </message>
    <message>
      <source>Then about</source>
      <translation>那么约为</translation>
    </message>
    <message>
      <source>There are too few rows to show this without showing single ones.</source>
      <translation>行数太少，显示此项会暴露单独的行。</translation>
    </message>
    <message>
      <source>There are too few rows, or groups of rows, to tell a good model from a lucky one.</source>
      <translation>行数或组数太少，无法分辨模型是真的好还是碰巧。</translation>
    </message>
    <message>
      <source>There are too few rows: {count} have a label, and {needed} are needed.</source>
      <translation>行数太少：有标签的只有 {count} 行，至少需要 {needed} 行。</translation>
    </message>
    <message>
      <source>There are too few rows: {count} have a number for “{name}”, and {needed} are needed.</source>
      <translation>行数太少：有“{name}”数值的只有 {count} 行，至少需要 {needed} 行。</translation>
    </message>
    <message>
      <source>There can be at most {limit} steps.</source>
      <translation>最多只能有 {limit} 个步骤。</translation>
    </message>
    <message>
      <source>There is already a column “{name}”; choose another name.</source>
      <translation>已存在列“{name}”；请另选一个名称。</translation>
    </message>
    <message>
      <source>There is no clear loss of ranking power.</source>
      <translation>排序能力没有明显下降。</translation>
    </message>
    <message>
      <source>There is no column {name}; if you meant a text, type {other} in single quotes.</source>
      <translation>没有列 {name}；如果指的是文本，请用单引号输入 {other}。</translation>
    </message>
    <message>
      <source>There is no column {name}; type {other} if you meant that.</source>
      <translation>没有列 {name}；如果指的是 {other}，请这样输入。</translation>
    </message>
    <message>
      <source>There is no function {name}; if that begins a column's name, put the name in double quotes.</source>
      <translation>没有函数 {name}；如果这是列名的开头，请把列名放在双引号中。</translation>
    </message>
    <message>
      <source>There is no function {name}; type {other} if you meant that.</source>
      <translation>没有函数 {name}；如果指的是 {other}，请这样输入。</translation>
    </message>
    <message>
      <source>There is no such model on the front.</source>
      <translation>前沿上没有这个模型。</translation>
    </message>
    <message>
      <source>There is no text encoding called “{name}”.</source>
      <translation>没有名为“{name}”的文本编码。</translation>
    </message>
    <message>
      <source>There is no time zone called “{name}”.</source>
      <translation>没有名为“{name}”的时区。</translation>
    </message>
    <message>
      <source>There is no {noun} “{name}”; the choices are {choices}.</source>
      <translation>找不到{noun}“{name}”；可选的有{choices}。</translation>
    </message>
    <message>
      <source>There is nothing to train on yet</source>
      <translation>还没有可供训练的数据</translation>
    </message>
    <message>
      <source>There is only one column</source>
      <translation>只有一列</translation>
    </message>
    <message>
      <source>There was no time to try {methods}.</source>
      <translation>时间不够，未尝试{methods}。</translation>
    </message>
    <message>
      <source>These are the mean terms of {models}, whose predictions the model averages; run again for terms that add up exactly.</source>
      <translation>这是 {models}各项的平均值，而模型平均的是它们的预测；重新运行即可得到能精确加总的各项。</translation>
    </message>
    <message>
      <source>These are the training rows</source>
      <translation>这些就是训练行</translation>
    </message>
    <message>
      <source>These columns beat guessing, but leave most of the outcome unexplained. That may be enough; to do much better, add other facts that are known before the outcome is.</source>
      <translation>这些列胜过盲猜，但结果的大部分仍无法解释。这也许已经够用；要明显提高，请加入其他在结果出现之前就已知的信息。</translation>
    </message>
    <message>
      <source>These figures leave out {rows} of totals or remarks.</source>
      <translation>这些数字不含 {rows}合计或备注。</translation>
    </message>
    <message>
      <source>These figures leave out {rows} with a label that the model does not know: {values}.</source>
      <translation>这些数字不含标签不为模型所知的 {rows}：{values}。</translation>
    </message>
    <message>
      <source>These figures leave out {rows} without a label.</source>
      <translation>这些数字不含没有标签的 {rows}。</translation>
    </message>
    <message>
      <source>These figures leave out {rows}.</source>
      <translation>这些数字不包括{rows}。</translation>
    </message>
    <message>
      <source>These results are from the last run; a new one is under way.</source>
      <translation>这些是上一次运行的结果；新的运行正在进行。</translation>
    </message>
    <message>
      <source>These rows</source>
      <translation>这些行</translation>
    </message>
    <message>
      <source>These rows are all of one class, so they cannot show how good the model is</source>
      <translation>这些行都属于同一类别，无法说明模型的好坏</translation>
    </message>
    <message>
      <source>These rows have drifted from the training rows in {columns}, so the predictions may be less reliable.</source>
      <translation>这些行在{columns}上与训练数据相比发生了漂移，预测可能不太可靠。</translation>
    </message>
    <message>
      <source>These rows have no weight {name}, so each counts once.</source>
      <translation>这些行没有权重{name}，因此每行只计一次。</translation>
    </message>
    <message>
      <source>These rows only show how it fares; the cheapest is chosen on the folds.</source>
      <translation>这些行只用于展示效果；代价最低的阈值是在各折上选定的。</translation>
    </message>
    <message>
      <source>These show what the model goes by, which need not be what causes the outcome.</source>
      <translation>这些是模型的判断依据，未必是结果的成因。</translation>
    </message>
    <message>
      <source>These steps were taken in this order, before anything was learned.</source>
      <translation>在学习之前，按以下顺序执行了这些步骤。</translation>
    </message>
    <message>
      <source>They cost more than the budget.</source>
      <translation>所需费用超出预算。</translation>
    </message>
    <message>
      <source>They fit ordinary rows less well: {measure} {score}, against {full}.</source>
      <translation>它们对普通行的拟合较差：{measure} 为 {score}，使用全部列时为 {full}。</translation>
    </message>
    <message>
      <source>They make more large errors: {measure} {score}, against {full}.</source>
      <translation>它们产生的大误差更多：{measure} 为 {score}，使用全部列时为 {full}。</translation>
    </message>
    <message>
      <source>They make {share:.0%} of the error by themselves. Mend any that are wrong.</source>
      <translation>仅这些数值就占了误差的 {share:.0%}。请改正其中的错误。</translation>
    </message>
    <message>
      <source>They rank the rows less well: {measure} {score}, against {full}.</source>
      <translation>它们的排序能力较差：{measure} 为 {score}，使用全部列时为 {full}。</translation>
    </message>
    <message>
      <source>This CASE lacks {word}; write CASE WHEN condition THEN value ELSE value END.</source>
      <translation>这个 CASE 缺少 {word}；请写 CASE WHEN 条件 THEN 值 ELSE 值 END。</translation>
    </message>
    <message>
      <source>This SAS file was made by PROC CPORT; save it as .sas7bdat, or with XPORT.</source>
      <translation>此 SAS 文件由 PROC CPORT 生成；请另存为 .sas7bdat，或用 XPORT 保存。</translation>
    </message>
    <message>
      <source>This bracket is never closed.</source>
      <translation>这个括号没有闭合。</translation>
    </message>
    <message>
      <source>This can make the model more accurate, above all for a number. Whoever gets its file may then be able to read rows of your table.</source>
      <translation>这可能使模型更准确，预测数值时尤其如此。但拿到模型文件的人可能由此读出表格中的行。</translation>
    </message>
    <message>
      <source>This chart has no numbers yet.</source>
      <translation>此图还没有数据。</translation>
    </message>
    <message>
      <source>This comma is in no function; write numbers as 1000 or 2.5.</source>
      <translation>这个逗号不在任何函数中；数字请写成 1000 或 2.5。</translation>
    </message>
    <message>
      <source>This file is too large to hold, so only its best {count} rows are here.</source>
      <translation>此文件太大，无法全部载入，这里只有最好的 {count} 行。</translation>
    </message>
    <message>
      <source>This file is too large to hold, so only its first {count} rows are here.</source>
      <translation>此文件太大，无法全部载入，这里只有前 {count} 行。</translation>
    </message>
    <message>
      <source>This forecast comes from the table alone, before training. {forecast}.</source>
      <translation>以下预估是在训练之前仅凭表格得出的。{forecast}。</translation>
    </message>
    <message>
      <source>This is not a character that can be typed.</source>
      <translation>这不是可以输入的字符。</translation>
    </message>
    <message>
      <source>This is the best cut under Profit, which does not go by these costs.</source>
      <translation>这是“利润”中的最佳截点，不取决于这些代价。</translation>
    </message>
    <message>
      <source>This is the model's threshold.</source>
      <translation>这就是模型的阈值。</translation>
    </message>
    <message>
      <source>This kind of model cannot be exported.</source>
      <translation>这类模型无法导出。</translation>
    </message>
    <message>
      <source>This model</source>
      <translation>此模型</translation>
    </message>
    <message>
      <source>This model has more categories or steps than a query in {database} can hold.</source>
      <translation>该模型的类别或步骤太多，{database} 的查询无法容纳。</translation>
    </message>
    <message>
      <source>This model holds training rows, so share it only with those who may see the table.</source>
      <translation>此模型包含训练行，请只分享给有权查看该表格的人。</translation>
    </message>
    <message>
      <source>This model is from an earlier Discern, and has no record of its training rows.</source>
      <translation>此模型来自较早的 Discern，没有训练行的记录。</translation>
    </message>
    <message>
      <source>This model is from an older Discern; train it again to explain it.</source>
      <translation>这个模型来自旧版 Discern；重新训练后才能解释。</translation>
    </message>
    <message>
      <source>This model is too large for a query in {database}, which may have {size} MB.</source>
      <translation>该模型太大，{database} 的查询最多为 {size} MB。</translation>
    </message>
    <message>
      <source>This model needs {count:,} columns at once, and {database} allows {most:,}.</source>
      <translation>该模型需要同时使用 {count:,} 列，而 {database} 最多允许 {most:,} 列。</translation>
    </message>
    <message>
      <source>This model predicts a number, so it has no class to look for (--positive).</source>
      <translation>此模型预测数值，没有要找的类别 (--positive)。</translation>
    </message>
    <message>
      <source>This model predicts classes, which have no range (--coverage).</source>
      <translation>此模型预测的是类别，类别没有区间 (--coverage)。</translation>
    </message>
    <message>
      <source>This model was trained before your last changes.</source>
      <translation>该模型训练于你最近的更改之前。</translation>
    </message>
    <message>
      <source>This needs about {duration}, so the limit of {limit:g} s will probably cut it short.</source>
      <translation>大约需要 {duration}，因此 {limit:g} 秒的时限很可能使其提前结束。</translation>
    </message>
    <message>
      <source>This needs about {duration}.</source>
      <translation>大约需要 {duration}。</translation>
    </message>
    <message>
      <source>This needs rows of the class, and others</source>
      <translation>这需要该类别的行以及其他行</translation>
    </message>
    <message>
      <source>This number is too large.</source>
      <translation>这个数太大。</translation>
    </message>
    <message>
      <source>This quote is never closed.</source>
      <translation>这个引号没有闭合。</translation>
    </message>
    <message>
      <source>This row</source>
      <translation>此行</translation>
    </message>
    <message>
      <source>This run had other attribute groups, so it cannot be replayed; train it again.</source>
      <translation>这次运行使用的属性组不同，无法重放；请重新训练。</translation>
    </message>
    <message>
      <source>This run left no record to replay; use “discern rerun” instead.</source>
      <translation>这次运行没有留下可供重放的记录；请改用“discern rerun”。</translation>
    </message>
    <message>
      <source>This run made no scorecard; train one first (--method scorecard).</source>
      <translation>本次训练没有生成评分卡；请先训练一个（--method scorecard）。</translation>
    </message>
    <message>
      <source>This table</source>
      <translation>当前表格</translation>
    </message>
    <message>
      <source>This target is a number, so it has no class to look for (--success-class).</source>
      <translation>此目标是数值，没有要找的类别 (--success-class)。</translation>
    </message>
    <message>
      <source>This tenth's rate or average, over that of all rows.</source>
      <translation>此十分位的比率或平均值与全部行之比。</translation>
    </message>
    <message>
      <source>Thorough</source>
      <translation>深入</translation>
    </message>
    <message>
      <source>Those that a person should look at.</source>
      <translation>需要人工查看的行。</translation>
    </message>
    <message>
      <source>Those that were never held out are predicted by a quick stand-in that did not see them ({count}).</source>
      <translation>从未被留出的行由未见过它们的快速替代模型预测（{count}）。</translation>
    </message>
    <message>
      <source>Threshold</source>
      <translation>阈值</translation>
    </message>
    <message>
      <source>Threshold (%)</source>
      <translation>阈值（%）</translation>
    </message>
    <message>
      <source>Thursday</source>
      <translation>星期四</translation>
    </message>
    <message>
      <source>Tick all</source>
      <translation>全选</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Time limit</source>
      <translation>时间限制</translation>
    </message>
    <message>
      <source>Title</source>
      <translation>标题</translation>
    </message>
    <message>
      <source>To convert a value, write CAST(value AS NUMBER), or AS TEXT or AS DATE.</source>
      <translation>要转换一个值，请写 CAST(value AS NUMBER)，或 AS TEXT、AS DATE。</translation>
    </message>
    <message>
      <source>To favour rare classes, train for balanced accuracy or F1.</source>
      <translation>要照顾少见的类别，请以平衡准确率或 F1 为目标训练。</translation>
    </message>
    <message>
      <source>To find disputes, each model says {label} above {boundary}, that class's share. The referee, and the model that it is counted against, use their own thresholds.</source>
      <translation>寻找分歧时，每个模型在概率高于 {boundary}（该类别的占比）时判为{label}。裁判以及与之比较的模型则使用各自的阈值。</translation>
    </message>
    <message>
      <source>To make “{name}” numbers or dates, convert it in its formula.</source>
      <translation>要将“{name}”变为数字或日期，请在其公式中进行转换。</translation>
    </message>
    <message>
      <source>To make “{name}” numbers or dates, derive a column from it.</source>
      <translation>要把“{name}”变成数字或日期，请由它派生一列。</translation>
    </message>
    <message>
      <source>To score new rows another day (Ctrl+M)</source>
      <translation>以便日后为新数据评分（Ctrl+M）</translation>
    </message>
    <message>
      <source>To the forest</source>
      <translation>给森林</translation>
    </message>
    <message>
      <source>To the network</source>
      <translation>给神经网络</translation>
    </message>
    <message>
      <source>To use it, give the weights another role on the Data step.</source>
      <translation>要使用它，请在“数据”步骤中为权重列选择其他角色。</translation>
    </message>
    <message>
      <source>To use it, set every direction to “any” on the Data step.</source>
      <translation>要使用它，请在“数据”步骤把所有方向设为“不限”。</translation>
    </message>
    <message>
      <source>To use it, split the target into ranges on the Data step.</source>
      <translation>要使用它，请在“数据”步骤把目标列分段。</translation>
    </message>
    <message>
      <source>Tolerance</source>
      <translation>容差</translation>
    </message>
    <message>
      <source>Too close to call</source>
      <translation>难分高下</translation>
    </message>
    <message>
      <source>Too close to call: {metric} is {high} in run {better} and {low} in run {worse}, a gap that can be luck.</source>
      <translation>难分高下：{metric}在第 {better} 次运行中为 {high}，在第 {worse} 次中为 {low}，差距可能出于偶然。</translation>
    </message>
    <message>
      <source>Too few rows to tell</source>
      <translation>行数太少，无法判断</translation>
    </message>
    <message>
      <source>Too few rows to tell whether {kept} of {count} columns will do</source>
      <translation>行数太少，无法判断 {count} 列中的 {kept} 列是否够用</translation>
    </message>
    <message>
      <source>Top</source>
      <translation>前几行</translation>
    </message>
    <message>
      <source>Top {count}</source>
      <translation>前 {count} 行</translation>
    </message>
    <message>
      <source>Towards {label}</source>
      <translation>趋向 {label}</translation>
    </message>
    <message>
      <source>Train</source>
      <translation>训练</translation>
    </message>
    <message>
      <source>Train and compare models (Ctrl+R)</source>
      <translation>训练并比较模型（Ctrl+R）</translation>
    </message>
    <message>
      <source>Train on these columns only</source>
      <translation>只用这些列训练</translation>
    </message>
    <message>
      <source>Train without it</source>
      <translation>去掉后重新训练</translation>
    </message>
    <message>
      <source>Trained in {seconds} s · {best}</source>
      <translation>训练用时 {seconds} 秒 · {best}</translation>
    </message>
    <message>
      <source>Training</source>
      <translation>正在训练</translation>
    </message>
    <message>
      <source>Training also read related rows from {names}; give {files} again (--related FILE).</source>
      <translation>训练时还读取了{names}的关联行；请再次提供{files} (--related FILE)。</translation>
    </message>
    <message>
      <source>Training also read these tables. Choose the version of each that goes with “{file}”.</source>
      <translation>训练时还读取了这些表。请为每个表选择与“{file}”对应的版本。</translation>
    </message>
    <message>
      <source>Training error (%)</source>
      <translation>训练错误率（%）</translation>
    </message>
    <message>
      <source>Training is under way. Save stops it, and saves the best so far as a project.</source>
      <translation>训练正在进行。选择保存会停止训练，并把目前最好的结果保存为项目。</translation>
    </message>
    <message>
      <source>Training rows</source>
      <translation>训练行</translation>
    </message>
    <message>
      <source>Training rows are of the same group as {rows} of the final test, so its score may be too good for new groups.</source>
      <translation>最终测试中有 {rows}与训练行属于同一分组，因此对新分组而言得分可能偏高。</translation>
    </message>
    <message>
      <source>Training rows have the same inputs as {rows} of the final test, which may flatter its score.</source>
      <translation>最终测试中有 {rows}与训练行的输入相同，可能使得分偏高。</translation>
    </message>
    <message>
      <source>Training rows. Those of a bin with too few count in the largest.</source>
      <translation>训练行数。行数过少的分箱计入最大的分箱。</translation>
    </message>
    <message>
      <source>Training the network and the forest</source>
      <translation>正在训练神经网络和森林</translation>
    </message>
    <message>
      <source>Training the referee</source>
      <translation>正在训练裁判模型</translation>
    </message>
    <message>
      <source>Training took {seconds} seconds. The clock decides how much is tried, so to get this very model again, save the project and replay it.</source>
      <translation>训练用时 {seconds} 秒。尝试多少取决于时间，因此要得到完全相同的模型，请保存项目并重放。</translation>
    </message>
    <message>
      <source>Training was stopped early; this is the best model so far.</source>
      <translation>训练被提前停止；这是目前最好的模型。</translation>
    </message>
    <message>
      <source>Training…</source>
      <translation>正在训练…</translation>
    </message>
    <message>
      <source>Trains the article's three models untuned, tuned, and tuned on the reduct, all on the same folds.</source>
      <translation>在相同的折上，分别以未调参、调参和约简后调参三种条件训练论文中的三个模型。</translation>
    </message>
    <message>
      <source>True class (down) against predicted (across); click a cell for its rows</source>
      <translation>真实类别（纵）与预测类别（横）；单击单元格查看对应的行</translation>
    </message>
    <message>
      <source>True class (down), predicted (across)</source>
      <translation>真实类别（纵）与预测类别（横）</translation>
    </message>
    <message>
      <source>Try a sample</source>
      <translation>试用示例</translation>
    </message>
    <message>
      <source>Try again</source>
      <translation>重试</translation>
    </message>
    <message>
      <source>Trying each column's values</source>
      <translation>正在试探各列的取值</translation>
    </message>
    <message>
      <source>Trying each column's values…</source>
      <translation>正在试探各列的取值…</translation>
    </message>
    <message>
      <source>Trying quick models on more and more rows</source>
      <translation>正在用越来越多的行试跑快速模型</translation>
    </message>
    <message>
      <source>Tuesday</source>
      <translation>星期二</translation>
    </message>
    <message>
      <source>Tuned</source>
      <translation>已调参</translation>
    </message>
    <message>
      <source>Tuned on the reduct</source>
      <translation>约简后调参</translation>
    </message>
    <message>
      <source>Two or three searches vote. Each starts with all the columns, and weighs them.</source>
      <translation>两三次搜索共同投票。每次搜索都从全部列开始，并为各列加权。</translation>
    </message>
    <message>
      <source>Type</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>Type a formula such as debt / income, or click a column or a function.</source>
      <translation>输入公式（如 debt / income），或点击某个列或函数。</translation>
    </message>
    <message>
      <source>Type the cuts as a few numbers, such as 2.5 10 40.</source>
      <translation>请输入几个数值作为切分点，例如 2.5 10 40。</translation>
    </message>
    <message>
      <source>Typical cases</source>
      <translation>典型样例</translation>
    </message>
    <message>
      <source>Typically off by {error} on unseen rows.</source>
      <translation>在未见过的行上通常相差 {error}。</translation>
    </message>
    <message>
      <source>Typically off by {error} on unseen rows; guessing is off by {guessed}.</source>
      <translation>在未见过的行上通常相差 {error}；盲猜则相差 {guessed}。</translation>
    </message>
    <message>
      <source>Uncertainty measures against accuracy</source>
      <translation>不确定性度量与准确率</translation>
    </message>
    <message>
      <source>Under {high}</source>
      <translation>低于 {high}</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Unit</source>
      <translation>单位</translation>
    </message>
    <message>
      <source>Untick a value to leave its rows out. Give values the same class to merge them.</source>
      <translation>取消勾选某个值即可排除对应的行。为多个值指定同一类别即可将它们合并。</translation>
    </message>
    <message>
      <source>Untick all</source>
      <translation>全不选</translation>
    </message>
    <message>
      <source>Untuned</source>
      <translation>未调参</translation>
    </message>
    <message>
      <source>Up</source>
      <translation>纵轴</translation>
    </message>
    <message>
      <source>Up to {high}</source>
      <translation>不超过 {high}</translation>
    </message>
    <message>
      <source>Up: {axis}</source>
      <translation>纵轴：{axis}</translation>
    </message>
    <message>
      <source>Updating…</source>
      <translation>正在更新…</translation>
    </message>
    <message>
      <source>Use</source>
      <translation>选用</translation>
    </message>
    <message>
      <source>Use as the threshold</source>
      <translation>用作阈值</translation>
    </message>
    <message>
      <source>Use the best cut</source>
      <translation>采用最佳截点</translation>
    </message>
    <message>
      <source>Use the cheapest</source>
      <translation>使用代价最低的阈值</translation>
    </message>
    <message>
      <source>Use this column as an input.</source>
      <translation>将此列用作输入。</translation>
    </message>
    <message>
      <source>Use this model</source>
      <translation>选用此模型</translation>
    </message>
    <message>
      <source>Use this run again, with its target, columns and settings.</source>
      <translation>重新使用这次运行及其目标、列和设置。</translation>
    </message>
    <message>
      <source>Use {model} for groups of rows, not for single ones: the {share} that it puts highest average {high}, and those that it puts lowest {low}.</source>
      <translation>{model}适用于成组的行，而不适用于单行：预测最高的 {share} 平均为 {high}，预测最低的那部分平均为 {low}。</translation>
    </message>
    <message>
      <source>Use {model}. These rows cannot tell {other} from it ({scores}).</source>
      <translation>请使用{model}。凭这些行还分不出{other}与它的高下（{scores}）。</translation>
    </message>
    <message>
      <source>Use {model}. {other} is practically tied ({scores}).</source>
      <translation>请使用{model}。{other}与它基本持平（{scores}）。</translation>
    </message>
    <message>
      <source>Use {model}. {simpler} is simpler and practically tied ({scores}), so prefer it if you must explain the model.</source>
      <translation>请使用{model}。{simpler}更简单且基本持平（{scores}），如果需要解释模型，可优先选用。</translation>
    </message>
    <message>
      <source>Use {model}: it is clearly better than every other model here.</source>
      <translation>请使用{model}：它明显优于这里的其他所有模型。</translation>
    </message>
    <message>
      <source>Use {model}: it is clearly better than guessing.</source>
      <translation>请用{model}：它明显胜过盲猜。</translation>
    </message>
    <message>
      <source>Used for</source>
      <translation>用途</translation>
    </message>
    <message>
      <source>Usual range</source>
      <translation>常见范围</translation>
    </message>
    <message>
      <source>Validated by</source>
      <translation>验证人</translation>
    </message>
    <message>
      <source>Validation</source>
      <translation>验证</translation>
    </message>
    <message>
      <source>Value</source>
      <translation>值</translation>
    </message>
    <message>
      <source>Value of a point</source>
      <translation>每分的数值</translation>
    </message>
    <message>
      <source>Value of a success</source>
      <translation>每次成功的价值</translation>
    </message>
    <message>
      <source>Values</source>
      <translation>取值</translation>
    </message>
    <message>
      <source>Values far from what the other rows imply: {count:,} in {rows} checked.</source>
      <translation>在检查的 {rows}中，有 {count:,} 个数值与其他行所推出的相差很远。</translation>
    </message>
    <message>
      <source>Values of the target</source>
      <translation>目标列的取值</translation>
    </message>
    <message>
      <source>Values that contain…</source>
      <translation>包含以下内容的值…</translation>
    </message>
    <message>
      <source>Values to show</source>
      <translation>要显示的值</translation>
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
      <source>View</source>
      <translation>视图</translation>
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
      <source>Views of this column</source>
      <translation>此列的视图</translation>
    </message>
    <message>
      <source>Views of this page</source>
      <translation>本页的视图</translation>
    </message>
    <message>
      <source>Waiting for training to end</source>
      <translation>正在等待训练结束</translation>
    </message>
    <message>
      <source>Weak segments</source>
      <translation>薄弱的细分群体</translation>
    </message>
    <message>
      <source>Web page</source>
      <translation>网页</translation>
    </message>
    <message>
      <source>Wednesday</source>
      <translation>星期三</translation>
    </message>
    <message>
      <source>Weekdays run from 0 for Monday to 6 for Sunday.</source>
      <translation>星期以 0（星期一）到 6（星期日）表示。</translation>
    </message>
    <message>
      <source>Weight</source>
      <translation>权重</translation>
    </message>
    <message>
      <source>Weight of evidence</source>
      <translation>证据权重</translation>
    </message>
    <message>
      <source>Weight of evidence: the bin's log-odds against {label}, less all rows'.</source>
      <translation>证据权重：该分箱中非{label}的对数几率，减去全部行的对数几率。</translation>
    </message>
    <message>
      <source>Weight of evidence: the bin's log-odds of {label}, less all rows'.</source>
      <translation>证据权重：该分箱中{label}的对数几率，减去全部行的对数几率。</translation>
    </message>
    <message>
      <source>Weighted rows</source>
      <translation>加权行数</translation>
    </message>
    <message>
      <source>What a match adds to a prediction. A row gets the effect of every rule it matches.</source>
      <translation>匹配一次给预测值增加的量。一行会得到它所匹配的每条规则的效应。</translation>
    </message>
    <message>
      <source>What do so many of the best rows earn?</source>
      <translation>最好的这么多行能赚多少？</translation>
    </message>
    <message>
      <source>What if it had other values?</source>
      <translation>如果换成其他值呢？</translation>
    </message>
    <message>
      <source>What is shown below is out of date.</source>
      <translation>下面显示的内容已过期。</translation>
    </message>
    <message>
      <source>What the kept columns must preserve.</source>
      <translation>保留的列必须保持的指标。</translation>
    </message>
    <message>
      <source>What this value adds to the log-odds of {label}: +0.69 doubles the odds.</source>
      <translation>此值使 {label} 的对数几率增加多少：+0.69 即几率翻倍。</translation>
    </message>
    <message>
      <source>What this value adds to the prediction, against the training rows.</source>
      <translation>与训练行相比，此值使预测增加多少。</translation>
    </message>
    <message>
      <source>What to do next</source>
      <translation>下一步做什么</translation>
    </message>
    <message>
      <source>What will it sell for? A number to predict</source>
      <translation>能卖多少钱？预测一个数值</translation>
    </message>
    <message>
      <source>What would acting on it earn?</source>
      <translation>据此行动能赚多少？</translation>
    </message>
    <message>
      <source>When</source>
      <translation>日期</translation>
    </message>
    <message>
      <source>When each prediction is made. Only earlier related rows count.</source>
      <translation>每次预测在何时做出。只有更早的关联行才计入。</translation>
    </message>
    <message>
      <source>When is each prediction made? Related rows from that date on could give the answer away, so only earlier ones will count.</source>
      <translation>每次预测在何时做出？该日期及之后的关联行可能泄露答案，因此只计入更早的行。</translation>
    </message>
    <message>
      <source>When it has to name a class, it finds under a tenth of the rows of {classes}.</source>
      <translation>必须给出类别时，它找出的{classes}的行不到十分之一。</translation>
    </message>
    <message>
      <source>When it has to name a class, {fares}.</source>
      <translation>必须给出类别时，{fares}。</translation>
    </message>
    <message>
      <source>When it is missing</source>
      <translation>缺失时</translation>
    </message>
    <message>
      <source>Where a text is first found, or 0; case counts.</source>
      <translation>文本首次出现的位置，找不到则为 0；区分大小写。</translation>
    </message>
    <message>
      <source>Where each column's classes overlap</source>
      <translation>各列上的类别重叠程度</translation>
    </message>
    <message>
      <source>Where each column's ranges overlap</source>
      <translation>各列上的区间重叠程度</translation>
    </message>
    <message>
      <source>Where it is right and wrong</source>
      <translation>对在哪里，错在哪里</translation>
    </message>
    <message>
      <source>Where the score on new rows is likely to lie.</source>
      <translation>在新数据上的得分可能落在的范围。</translation>
    </message>
    <message>
      <source>Where to draw the line</source>
      <translation>界线画在哪里</translation>
    </message>
    <message>
      <source>Where {where} ({rows}), the model expects {predicted:.1%} to be {label}, but {actual:.1%} are.</source>
      <translation>当 {where} 时（{rows}），模型预计 {predicted:.1%} 为 {label}，实际为 {actual:.1%}。</translation>
    </message>
    <message>
      <source>Where {where} ({rows}), the model is off by {error} on average: {ratio:.1f} times as much as on other rows with similar predictions.</source>
      <translation>当 {where} 时（{rows}），模型平均偏差 {error}，是预测值相近的其他行的 {ratio:.1f} 倍。</translation>
    </message>
    <message>
      <source>Where {where} ({rows}), the model predicts {predicted} on average, but the actual average is {actual}.</source>
      <translation>当 {where} 时（{rows}），模型平均预测 {predicted}，实际平均为 {actual}。</translation>
    </message>
    <message>
      <source>Where {where} ({rows}), the model ranks worse: AUC {here:.2f} against {rest:.2f} elsewhere.</source>
      <translation>当 {where} 时（{rows}），模型排序较差：AUC 为 {here:.2f}，其他行为 {rest:.2f}。</translation>
    </message>
    <message>
      <source>Whether a half is written 0.5 or 0,5.</source>
      <translation>二分之一写作 0.5 还是 0,5。</translation>
    </message>
    <message>
      <source>Whether all the conditions are true.</source>
      <translation>是否所有条件都为真。</translation>
    </message>
    <message>
      <source>Whether any of the conditions is true.</source>
      <translation>是否有任一条件为真。</translation>
    </message>
    <message>
      <source>Whether it begins with a text, in any case.</source>
      <translation>是否以某文本开头，不区分大小写。</translation>
    </message>
    <message>
      <source>Whether it ends with a text, in any case.</source>
      <translation>是否以某文本结尾，不区分大小写。</translation>
    </message>
    <message>
      <source>Whether it holds a text, in any case.</source>
      <translation>是否包含某文本，不区分大小写。</translation>
    </message>
    <message>
      <source>Which columns matter</source>
      <translation>哪些列重要</translation>
    </message>
    <message>
      <source>Which handwritten digit? 64 pixels</source>
      <translation>写的是哪个数字？64 个像素</translation>
    </message>
    <message>
      <source>Which of three cultivars? 13 measurements</source>
      <translation>三个品种中的哪一个？13 项测量值</translation>
    </message>
    <message>
      <source>Which of three species? Four measurements</source>
      <translation>三个物种中的哪一个？4 项测量值</translation>
    </message>
    <message>
      <source>Which of {count} classes will {target} be?</source>
      <translation>{target}会是 {count} 个类别中的哪一个？</translation>
    </message>
    <message>
      <source>Who defaults? Mixed columns, with gaps</source>
      <translation>谁会违约？混合类型的列，有缺失值</translation>
    </message>
    <message>
      <source>Who sees which column</source>
      <translation>谁看哪一列</translation>
    </message>
    <message>
      <source>Who sees which column…</source>
      <translation>谁看哪一列…</translation>
    </message>
    <message>
      <source>Wide network</source>
      <translation>宽层神经网络</translation>
    </message>
    <message>
      <source>Wine</source>
      <translation>葡萄酒</translation>
    </message>
    <message>
      <source>With a threshold set, models are compared by AUC, which it leaves alone.</source>
      <translation>设定阈值后，各模型按不受阈值影响的 AUC 比较。</translation>
    </message>
    <message>
      <source>With a value</source>
      <translation>有值</translation>
    </message>
    <message>
      <source>With accuracy</source>
      <translation>与准确率</translation>
    </message>
    <message>
      <source>With each old text replaced by the new; case counts.</source>
      <translation>把每处旧文本替换为新文本；区分大小写。</translation>
    </message>
    <message>
      <source>With semicolons between them.</source>
      <translation>用分号隔开。</translation>
    </message>
    <message>
      <source>With the target cut into {count} ranges, the kept columns' intervals settle the range of {kept:.1%} of these rows without exception, and all columns' {full:.1%}. Rough-set theory calls that share dependency. Even a column of noise raises it, so it does not say how well new rows are predicted.</source>
      <translation>把目标切成 {count} 个范围后，保留列的区间能毫无例外地确定这些行中 {kept:.1%} 所在的范围，全部列则为 {full:.1%}。粗糙集理论把这一比例称为依赖度。即使是噪声列也会提高它，所以它不能说明对新行的预测有多好。</translation>
    </message>
    <message>
      <source>With these columns, quick models do not clearly beat guessing. Add other facts that are known before the outcome is.</source>
      <translation>使用这些列，快速模型并不明显胜过盲猜。请加入其他在结果出现之前就已知的信息。</translation>
    </message>
    <message>
      <source>With {columns} it is {score}, but a loss cannot be ruled out.</source>
      <translation>只用 {columns}时为 {score}，但不能排除有损失。</translation>
    </message>
    <message>
      <source>With {columns} it is {score}.</source>
      <translation>只用 {columns}时为 {score}。</translation>
    </message>
    <message>
      <source>Within an error</source>
      <translation>误差范围内</translation>
    </message>
    <message>
      <source>Within its range</source>
      <translation>在范围内</translation>
    </message>
    <message>
      <source>Without spaces around it.</source>
      <translation>去掉两端的空格。</translation>
    </message>
    <message>
      <source>Without the rows of the final test: {obstacle}</source>
      <translation>去掉最终测试的行之后：{obstacle}</translation>
    </message>
    <message>
      <source>Without {names}, these rows cannot be checked against the filter {condition}.</source>
      <translation>缺少 {names}，无法用筛选条件 {condition} 检查这些行。</translation>
    </message>
    <message>
      <source>WoE</source>
      <translation>WoE</translation>
    </message>
    <message>
      <source>Work down its ranking, or set what each mistake costs under Decision (--costs).</source>
      <translation>请按它的排序依次处理，或在“决策”中设定每种错误的代价 (--costs)。</translation>
    </message>
    <message>
      <source>Work it out</source>
      <translation>开始计算</translation>
    </message>
    <message>
      <source>Work out a new column, such as debt / income.</source>
      <translation>计算新的一列，例如 debt / income。</translation>
    </message>
    <message>
      <source>Working out each column's kind</source>
      <translation>正在识别各列的类型</translation>
    </message>
    <message>
      <source>Working out how long this needs…</source>
      <translation>正在估算所需时间…</translation>
    </message>
    <message>
      <source>Working…</source>
      <translation>正在处理…</translation>
    </message>
    <message>
      <source>Worse</source>
      <translation>较差</translation>
    </message>
    <message>
      <source>Worst rows</source>
      <translation>误差最大的行</translation>
    </message>
    <message>
      <source>Worth knowing</source>
      <translation>值得注意</translation>
    </message>
    <message>
      <source>Would more rows help?</source>
      <translation>更多的行有帮助吗？</translation>
    </message>
    <message>
      <source>Write AND between conditions, or || to join texts.</source>
      <translation>条件之间请写 AND，连接文本请写 ||。</translation>
    </message>
    <message>
      <source>Write NOT before a condition.</source>
      <translation>请在条件前写 NOT。</translation>
    </message>
    <message>
      <source>Write OR between conditions, or || to join texts.</source>
      <translation>条件之间请写 OR，连接文本请写 ||。</translation>
    </message>
    <message>
      <source>Write it as {signature}.</source>
      <translation>请写成 {signature}。</translation>
    </message>
    <message>
      <source>Write text as 'north', a date as '2024-01-31', and a gap as NULL.</source>
      <translation>文本写作 'north'，日期写作 '2024-01-31'，缺失写作 NULL。</translation>
    </message>
    <message>
      <source>Write the as-of date (--as-of) as 2024-01-31, not {text}.</source>
      <translation>请把截止日期 (--as-of) 写成 2024-01-31 的形式，而不是{text}。</translation>
    </message>
    <message>
      <source>Writing the report</source>
      <translation>正在撰写报告</translation>
    </message>
    <message>
      <source>Your campaign</source>
      <translation>您的营销活动</translation>
    </message>
    <message>
      <source>Your work has not been saved. Save it as a project?</source>
      <translation>您的工作尚未保存。要保存为项目吗？</translation>
    </message>
    <message>
      <source>Zhang Xuefeng and Lin Xiaofei</source>
      <translation>张雪峰、林晓飞</translation>
    </message>
    <message>
      <source>a class's rows rank above other rows {share} of the time</source>
      <translation>某一类别的行有 {share} 的时候排在其他行之前</translation>
    </message>
    <message>
      <source>a loss of about {money}</source>
      <translation>亏损约 {money}</translation>
    </message>
    <message>
      <source>a number</source>
      <translation>数值</translation>
    </message>
    <message>
      <source>a profit of about {money}</source>
      <translation>利润约 {money}</translation>
    </message>
    <message>
      <source>a share of the rows</source>
      <translation>一定比例的行</translation>
    </message>
    <message>
      <source>about 0.7 in size</source>
      <translation>绝对值约 0.7</translation>
    </message>
    <message>
      <source>about {share:.0%}</source>
      <translation>{share:.0%} 左右</translation>
    </message>
    <message>
      <source>about −0.7</source>
      <translation>约 −0.7</translation>
    </message>
    <message>
      <source>accuracy</source>
      <translation>准确率</translation>
    </message>
    <message>
      <source>after</source>
      <translation>晚于</translation>
    </message>
    <message>
      <source>against the rest. A dashed line is guessing or, for calibration, perfection.</source>
      <translation>与其余类别相比。虚线表示盲猜；在校准图中表示完全校准。</translation>
    </message>
    <message>
      <source>aiming for {new} instead of {old}</source>
      <translation>优化目标为{new}，而非{old}</translation>
    </message>
    <message>
      <source>all</source>
      <translation>全部</translation>
    </message>
    <message>
      <source>always keep</source>
      <translation>始终保留</translation>
    </message>
    <message>
      <source>always kept</source>
      <translation>始终保留</translation>
    </message>
    <message>
      <source>among the rows with a label, {reason}</source>
      <translation>在带标签的行中，{reason}</translation>
    </message>
    <message>
      <source>and {count} more</source>
      <translation>另有 {count} 项</translation>
    </message>
    <message>
      <source>another choice of rows or values</source>
      <translation>选用了其他行或取值</translation>
    </message>
    <message>
      <source>another file</source>
      <translation>另一个文件</translation>
    </message>
    <message>
      <source>any</source>
      <translation>不限</translation>
    </message>
    <message>
      <source>any class</source>
      <translation>任意类别</translation>
    </message>
    <message>
      <source>any value</source>
      <translation>任意值</translation>
    </message>
    <message>
      <source>as</source>
      <translation>作为</translation>
    </message>
    <message>
      <source>as a number</source>
      <translation>作为数值</translation>
    </message>
    <message>
      <source>as classes</source>
      <translation>作为类别</translation>
    </message>
    <message>
      <source>as columns, {new} instead of {old}</source>
      <translation>所用的列为{new}，而非{old}</translation>
    </message>
    <message>
      <source>as published</source>
      <translation>按论文原样</translation>
    </message>
    <message>
      <source>attribute groups</source>
      <translation>属性组</translation>
    </message>
    <message>
      <source>automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>automatically</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>bar</source>
      <translation>竖线</translation>
    </message>
    <message>
      <source>bar-separated</source>
      <translation>竖线分隔</translation>
    </message>
    <message>
      <source>belief in its label</source>
      <translation>原标签的可信度</translation>
    </message>
    <message>
      <source>by hand</source>
      <translation>手动</translation>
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
      <source>choose…</source>
      <translation>请选择…</translation>
    </message>
    <message>
      <source>chromosomes in a generation</source>
      <translation>每一代的染色体数</translation>
    </message>
    <message>
      <source>class</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>classes</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>classifiers</source>
      <translation>分类器</translation>
    </message>
    <message>
      <source>clusters in a chromosome (default: estimated by k-means)</source>
      <translation>染色体中的聚类数（默认由 k 均值估计）</translation>
    </message>
    <message>
      <source>column</source>
      <translation>列</translation>
    </message>
    <message>
      <source>columns on the card, at most</source>
      <translation>评分卡最多包含的列数</translation>
    </message>
    <message>
      <source>comma</source>
      <translation>逗号</translation>
    </message>
    <message>
      <source>comma-separated</source>
      <translation>逗号分隔</translation>
    </message>
    <message>
      <source>commonest {column}</source>
      <translation>最常见的{column}</translation>
    </message>
    <message>
      <source>constant</source>
      <translation>恒定</translation>
    </message>
    <message>
      <source>contains</source>
      <translation>包含</translation>
    </message>
    <message>
      <source>count</source>
      <translation>条数</translation>
    </message>
    <message>
      <source>count in last {days} days</source>
      <translation>最近 {days} 天的条数</translation>
    </message>
    <message>
      <source>count with {column}</source>
      <translation>有{column}的条数</translation>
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
      <source>day</source>
      <translation>日</translation>
    </message>
    <message>
      <source>day first</source>
      <translation>日在前</translation>
    </message>
    <message>
      <source>days since first {column}</source>
      <translation>距首次{column}的天数</translation>
    </message>
    <message>
      <source>days since last {column}</source>
      <translation>距末次{column}的天数</translation>
    </message>
    <message>
      <source>days since {column}</source>
      <translation>距{column}的天数</translation>
    </message>
    <message>
      <source>decimal commas</source>
      <translation>以逗号作小数点</translation>
    </message>
    <message>
      <source>decreasing</source>
      <translation>递减</translation>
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
      <source>different {column} values</source>
      <translation>{column}的不同取值数</translation>
    </message>
    <message>
      <source>disputed: the network and the forest disagree</source>
      <translation>有分歧：神经网络与森林意见不一</translation>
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
      <source>e raised to this power.</source>
      <translation>e 的该次幂。</translation>
    </message>
    <message>
      <source>each +{step}</source>
      <translation>每 +{step}</translation>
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
      <source>every input is missing</source>
      <translation>所有输入都缺失</translation>
    </message>
    <message>
      <source>every row</source>
      <translation>每一行</translation>
    </message>
    <message>
      <source>expected value</source>
      <translation>预期值</translation>
    </message>
    <message>
      <source>far outside the training range in {name}</source>
      <translation>{name} 远超训练范围</translation>
    </message>
    <message>
      <source>few rows</source>
      <translation>行数少</translation>
    </message>
    <message>
      <source>few rows, one class</source>
      <translation>行数少，仅一个类别</translation>
    </message>
    <message>
      <source>final test</source>
      <translation>最终测试</translation>
    </message>
    <message>
      <source>first {column}</source>
      <translation>最早的{column}</translation>
    </message>
    <message>
      <source>forest</source>
      <translation>森林</translation>
    </message>
    <message>
      <source>fully trained models</source>
      <translation>完整训练的模型</translation>
    </message>
    <message>
      <source>generations</source>
      <translation>进化代数</translation>
    </message>
    <message>
      <source>generations in a run, at most</source>
      <translation>每次运行的最多代数</translation>
    </message>
    <message>
      <source>group</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>grouped by {columns}</source>
      <translation>按 {columns} 分组</translation>
    </message>
    <message>
      <source>has a value</source>
      <translation>有值</translation>
    </message>
    <message>
      <source>header in row {row}</source>
      <translation>表头在第 {row} 行</translation>
    </message>
    <message>
      <source>held-out score</source>
      <translation>留出得分</translation>
    </message>
    <message>
      <source>held-out {metric} {own} against {theirs} for {model}, a difference of {change} (95% interval {low} to {high})</source>
      <translation>留出 {metric} 为 {own}，{model} 为 {theirs}，相差 {change}（95% 区间 {low} 至 {high}）</translation>
    </message>
    <message>
      <source>highest {column}</source>
      <translation>{column}最大值</translation>
    </message>
    <message>
      <source>in</source>
      <translation>放入</translation>
    </message>
    <message>
      <source>in all but a few rows, {reason}</source>
      <translation>除少数几行外，{reason}</translation>
    </message>
    <message>
      <source>in training, {date}</source>
      <translation>训练时为 {date}</translation>
    </message>
    <message>
      <source>increasing</source>
      <translation>递增</translation>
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
      <source>is</source>
      <translation>等于</translation>
    </message>
    <message>
      <source>is at least</source>
      <translation>不小于</translation>
    </message>
    <message>
      <source>is at most</source>
      <translation>不大于</translation>
    </message>
    <message>
      <source>is before</source>
      <translation>早于</translation>
    </message>
    <message>
      <source>is less than</source>
      <translation>小于</translation>
    </message>
    <message>
      <source>is missing</source>
      <translation>缺失</translation>
    </message>
    <message>
      <source>is more than</source>
      <translation>大于</translation>
    </message>
    <message>
      <source>is not</source>
      <translation>不等于</translation>
    </message>
    <message>
      <source>is on or after</source>
      <translation>不早于</translation>
    </message>
    <message>
      <source>it can be read straight off “{target}”</source>
      <translation>它可由“{target}”直接得出</translation>
    </message>
    <message>
      <source>it comes from “{name}”, as the target does</source>
      <translation>它和目标一样来自“{name}”</translation>
    </message>
    <message>
      <source>it follows “{target}” almost exactly</source>
      <translation>它几乎完全随“{target}”变化</translation>
    </message>
    <message>
      <source>it has a value other than {value} in {count} of the {rows}, and in {strays} of the other {others}</source>
      <translation>{rows}中有 {count} 行的值不是 {value}，其余 {others} 行中有 {strays} 行</translation>
    </message>
    <message>
      <source>it has the same value in every row</source>
      <translation>每行的值都相同</translation>
    </message>
    <message>
      <source>it is a copy of “{target}”</source>
      <translation>它是“{target}”的副本</translation>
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
      <source>it is an identifier: whole numbers that lie close together yet hardly repeat</source>
      <translation>它是标识符，整数彼此接近却几乎不重复</translation>
    </message>
    <message>
      <source>it is derived from the target, so it cannot be an input</source>
      <translation>它由目标派生，因此不能作为输入</translation>
    </message>
    <message>
      <source>it is empty</source>
      <translation>它是空列</translation>
    </message>
    <message>
      <source>it is filled in for {count} of the {rows}, and for {strays} of the other {others}</source>
      <translation>{rows}中有 {count} 行填了值，其余 {others} 行中有 {strays} 行</translation>
    </message>
    <message>
      <source>it is locked by another program, or you lack permission</source>
      <translation>文件被其他程序占用，或您没有权限</translation>
    </message>
    <message>
      <source>it is “{target}” in other units, or rounded</source>
      <translation>它是换了单位或经过舍入的“{target}”</translation>
    </message>
    <message>
      <source>it is “{target}” on another scale, row for row</source>
      <translation>它是换了尺度的“{target}”，逐行对应</translation>
    </message>
    <message>
      <source>it is “{target}” sorted into {count} bands</source>
      <translation>它是把“{target}”分成的 {count} 档</translation>
    </message>
    <message>
      <source>it is “{target}” under other names</source>
      <translation>它只是“{target}”的另一种写法</translation>
    </message>
    <message>
      <source>it looks like an identifier, with {count} different values in {rows} rows</source>
      <translation>它像是标识符，{rows} 行中有 {count} 个不同的值</translation>
    </message>
    <message>
      <source>it looks like an identifier: different whole numbers, all of {count} digits</source>
      <translation>它像是标识符，整数各不相同且都是 {count} 位</translation>
    </message>
    <message>
      <source>it looks like an identifier: whole numbers that run class by class</source>
      <translation>它像是标识符，整数按类别依次排列</translation>
    </message>
    <message>
      <source>it looks like an identifier: whole numbers that run in step with the target</source>
      <translation>它像是标识符，整数随目标依次排列</translation>
    </message>
    <message>
      <source>it rises with “{target}” and never exceeds it, as a part of it would</source>
      <translation>它随“{target}”增大且从不超过它，像是它的一部分</translation>
    </message>
    <message>
      <source>it summarises answers, among which may be a row's own</source>
      <translation>它汇总的是答案，其中可能有该行自己的答案</translation>
    </message>
    <message>
      <source>it summarises the rows that the target comes from</source>
      <translation>它汇总的正是得出目标的那些行</translation>
    </message>
    <message>
      <source>its values are ambiguous</source>
      <translation>其取值有歧义</translation>
    </message>
    <message>
      <source>its values never change</source>
      <translation>它的值从不变化</translation>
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
      <source>last {column}</source>
      <translation>最晚的{column}</translation>
    </message>
    <message>
      <source>later rows held out</source>
      <translation>留出较晚的行</translation>
    </message>
    <message>
      <source>latest {column}</source>
      <translation>最近一次的{column}</translation>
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
      <source>listed</source>
      <translation>是否在表中</translation>
    </message>
    <message>
      <source>looking for {label}</source>
      <translation>要找的类别为 {label}</translation>
    </message>
    <message>
      <source>looks like a total or a remark</source>
      <translation>像是合计或备注</translation>
    </message>
    <message>
      <source>lowest {column}</source>
      <translation>{column}最小值</translation>
    </message>
    <message>
      <source>matches its</source>
      <translation>对应该表的</translation>
    </message>
    <message>
      <source>may hold training rows</source>
      <translation>可包含训练行</translation>
    </message>
    <message>
      <source>may not hold training rows</source>
      <translation>不可包含训练行</translation>
    </message>
    <message>
      <source>mean {column}</source>
      <translation>{column}均值</translation>
    </message>
    <message>
      <source>mean {column} in last {days} days</source>
      <translation>最近 {days} 天的{column}均值</translation>
    </message>
    <message>
      <source>method {new} instead of {old}</source>
      <translation>方法为{new}，而非{old}</translation>
    </message>
    <message>
      <source>missing</source>
      <translation>缺失</translation>
    </message>
    <message>
      <source>missing in {rows}</source>
      <translation>缺失 {rows}</translation>
    </message>
    <message>
      <source>mixed</source>
      <translation>混合</translation>
    </message>
    <message>
      <source>model called</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>month</source>
      <translation>月</translation>
    </message>
    <message>
      <source>month first</source>
      <translation>月在前</translation>
    </message>
    <message>
      <source>network</source>
      <translation>神经网络</translation>
    </message>
    <message>
      <source>never keep</source>
      <translation>始终排除</translation>
    </message>
    <message>
      <source>never kept</source>
      <translation>从不保留</translation>
    </message>
    <message>
      <source>new category in {name}</source>
      <translation>{name} 出现新类别</translation>
    </message>
    <message>
      <source>new column</source>
      <translation>新列</translation>
    </message>
    <message>
      <source>no</source>
      <translation>否</translation>
    </message>
    <message>
      <source>no date: every row counts</source>
      <translation>不设日期：所有行都计入</translation>
    </message>
    <message>
      <source>no file yet</source>
      <translation>尚未选择文件</translation>
    </message>
    <message>
      <source>no header</source>
      <translation>无表头</translation>
    </message>
    <message>
      <source>no key or date for {name}</source>
      <translation>缺少查找{name}所需的键或日期</translation>
    </message>
    <message>
      <source>no later row is of a new group</source>
      <translation>较晚的行中没有新的分组</translation>
    </message>
    <message>
      <source>no limit</source>
      <translation>不限</translation>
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
      <source>not as published</source>
      <translation>不按论文原样</translation>
    </message>
    <message>
      <source>not known</source>
      <translation>未知</translation>
    </message>
    <message>
      <source>not used</source>
      <translation>未使用</translation>
    </message>
    <message>
      <source>nothing</source>
      <translation>空值</translation>
    </message>
    <message>
      <source>number</source>
      <translation>数值型</translation>
    </message>
    <message>
      <source>of a class's rows are found, on average</source>
      <translation>是各类别的行被找出的平均比例</translation>
    </message>
    <message>
      <source>of rows fall within the range given for them; the aim is {coverage}</source>
      <translation>的行落在给出的范围内；目标为 {coverage}</translation>
    </message>
    <message>
      <source>of rows get the right class; the largest class alone is {share}</source>
      <translation>的行分类正确；最大类别本身占 {share}</translation>
    </message>
    <message>
      <source>of the actual total is what the predictions add up to</source>
      <translation>是预测总和与实际总和之比</translation>
    </message>
    <message>
      <source>of the rows of {label}, the hardest class, are found</source>
      <translation>是最难的类别{label}被找出的比例</translation>
    </message>
    <message>
      <source>of the time, a {label} row ranks above another (likely {low} to {high}); guessing gives 50%</source>
      <translation>的情况下，{label}行排在其他行之前（可能在 {low} 至 {high}）；盲猜为 50%</translation>
    </message>
    <message>
      <source>of the {label} rows are in the bottom half; guessing gives 50%</source>
      <translation>的{label}行位于后一半；盲猜为 50%</translation>
    </message>
    <message>
      <source>of the {label} rows are in the top fifth; guessing gives 20%</source>
      <translation>的{label}行位于前五分之一；盲猜为 20%</translation>
    </message>
    <message>
      <source>one class</source>
      <translation>仅一个类别</translation>
    </message>
    <message>
      <source>one date for all rows</source>
      <translation>所有行共用一个日期</translation>
    </message>
    <message>
      <source>one of the words {words} is in {count} of the {rows}, and in {strays} of the other {others}</source>
      <translation>{rows}中有 {count} 行含有词语{words}之一，其余 {others} 行中有 {strays} 行</translation>
    </message>
    <message>
      <source>optional</source>
      <translation>可选</translation>
    </message>
    <message>
      <source>or less is the miss on half of the rows</source>
      <translation>一半的行误差不超过此值</translation>
    </message>
    <message>
      <source>ordered by {columns}</source>
      <translation>按 {columns} 排序</translation>
    </message>
    <message>
      <source>other classes</source>
      <translation>其他类别</translation>
    </message>
    <message>
      <source>other import settings</source>
      <translation>其他导入设置</translation>
    </message>
    <message>
      <source>other settings of the corrected network</source>
      <translation>校正网络的其他设置</translation>
    </message>
    <message>
      <source>other settings of the evolution</source>
      <translation>进化的其他设置</translation>
    </message>
    <message>
      <source>other settings on Decision</source>
      <translation>“决策”中的其他设置</translation>
    </message>
    <message>
      <source>other settings on Reduce</source>
      <translation>“约简”中的其他设置</translation>
    </message>
    <message>
      <source>other settings or bins of the scorecard</source>
      <translation>评分卡的设置或分箱不同</translation>
    </message>
    <message>
      <source>outside the training filter</source>
      <translation>在训练筛选条件之外</translation>
    </message>
    <message>
      <source>p is the chance of so large a gap from the first model by luck alone.</source>
      <translation>p 是仅凭运气就与第一个模型相差这么大的概率。</translation>
    </message>
    <message>
      <source>period</source>
      <translation>时段</translation>
    </message>
    <message>
      <source>point</source>
      <translation>句点</translation>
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
      <source>predicting {target}</source>
      <translation>预测 {target}</translation>
    </message>
    <message>
      <source>preparing</source>
      <translation>准备中</translation>
    </message>
    <message>
      <source>quarter</source>
      <translation>季度</translation>
    </message>
    <message>
      <source>referee</source>
      <translation>裁判</translation>
    </message>
    <message>
      <source>related rows held out together</source>
      <translation>相关的行一起留出</translation>
    </message>
    <message>
      <source>row {row}</source>
      <translation>第 {row} 行</translation>
    </message>
    <message>
      <source>rows held out at random</source>
      <translation>随机留出行</translation>
    </message>
    <message>
      <source>rows {rows}</source>
      <translation>行号 {rows}</translation>
    </message>
    <message>
      <source>rules</source>
      <translation>决策规则</translation>
    </message>
    <message>
      <source>runs for each attribute group</source>
      <translation>每个属性组的运行次数</translation>
    </message>
    <message>
      <source>seed {new} instead of {old}</source>
      <translation>随机种子为 {new}，而非 {old}</translation>
    </message>
    <message>
      <source>semicolon</source>
      <translation>分号</translation>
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
      <source>share with {column} {value}</source>
      <translation>{column}为 {value} 的比例</translation>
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
      <source>space</source>
      <translation>空格</translation>
    </message>
    <message>
      <source>space-separated</source>
      <translation>空格分隔</translation>
    </message>
    <message>
      <source>spread of {column}</source>
      <translation>{column}的离散程度</translation>
    </message>
    <message>
      <source>stopped early</source>
      <translation>提前停止</translation>
    </message>
    <message>
      <source>such as -1; 0</source>
      <translation>例如 -1; 0</translation>
    </message>
    <message>
      <source>such as -999; unknown</source>
      <translation>例如 -999; 未知</translation>
    </message>
    <message>
      <source>such as 100000, 250000</source>
      <translation>例如 100000, 250000</translation>
    </message>
    <message>
      <source>such as 2024-01-31</source>
      <translation>例如 2024-01-31</translation>
    </message>
    <message>
      <source>suspect rows</source>
      <translation>可疑行</translation>
    </message>
    <message>
      <source>tab</source>
      <translation>制表符</translation>
    </message>
    <message>
      <source>tab-separated</source>
      <translation>制表符分隔</translation>
    </message>
    <message>
      <source>table</source>
      <translation>表</translation>
    </message>
    <message>
      <source>table in the archive called</source>
      <translation>压缩包内的表格</translation>
    </message>
    <message>
      <source>tables</source>
      <translation>表格</translation>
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
      <source>the chance of “{name}”</source>
      <translation>“{name}”的概率</translation>
    </message>
    <message>
      <source>the chance that a child is mutated</source>
      <translation>子代变异的概率</translation>
    </message>
    <message>
      <source>the chance that two parents are crossed</source>
      <translation>两个父代交叉的概率</translation>
    </message>
    <message>
      <source>the date in “{name}”</source>
      <translation>“{name}”中的日期</translation>
    </message>
    <message>
      <source>the file marks it as not an input</source>
      <translation>文件标明它不是输入列</translation>
    </message>
    <message>
      <source>the latest {rows} by “{name}”</source>
      <translation>按“{name}”最晚的 {rows}</translation>
    </message>
    <message>
      <source>the model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>the model trained on {table}</source>
      <translation>用 {table} 训练的模型</translation>
    </message>
    <message>
      <source>the odds against the positive class at that score</source>
      <translation>该分数下非正类与正类之比</translation>
    </message>
    <message>
      <source>the points that double those odds</source>
      <translation>使该几率翻倍所需的分数</translation>
    </message>
    <message>
      <source>the predicted “{target}”</source>
      <translation>“{target}”的预测值</translation>
    </message>
    <message>
      <source>the reduct</source>
      <translation>约简</translation>
    </message>
    <message>
      <source>the reduct if it costs nothing</source>
      <translation>不损失效果时用约简</translation>
    </message>
    <message>
      <source>the right answers</source>
      <translation>正确的回答</translation>
    </message>
    <message>
      <source>the rows after a date</source>
      <translation>某日期之后的行</translation>
    </message>
    <message>
      <source>the score at the base odds</source>
      <translation>基准几率对应的分数</translation>
    </message>
    <message>
      <source>the steps in another order</source>
      <translation>步骤的顺序不同</translation>
    </message>
    <message>
      <source>the target is derived from it</source>
      <translation>目标由它派生</translation>
    </message>
    <message>
      <source>the top-ranked tenth holds {share} of all {label} rows</source>
      <translation>排名前十分之一的行包含了全部{label}行的 {share}</translation>
    </message>
    <message>
      <source>the total of {target}</source>
      <translation>{target} 的总量</translation>
    </message>
    <message>
      <source>the weights are derived from it alone</source>
      <translation>权重完全由它派生</translation>
    </message>
    <message>
      <source>the word {words} is in {count} of the {rows}, and in {strays} of the other {others}</source>
      <translation>{rows}中有 {count} 行含有词语{words}，其余 {others} 行中有 {strays} 行</translation>
    </message>
    <message>
      <source>the {label} rows</source>
      <translation>{label} 行</translation>
    </message>
    <message>
      <source>there are too few different dates, or too few later rows of new groups</source>
      <translation>不同的日期太少，或较晚的行中新分组太少</translation>
    </message>
    <message>
      <source>there are too few groups</source>
      <translation>分组太少</translation>
    </message>
    <message>
      <source>there are too few rows</source>
      <translation>行数太少</translation>
    </message>
    <message>
      <source>time limit {new} instead of {old}</source>
      <translation>时间限制为 {new}，而非 {old}</translation>
    </message>
    <message>
      <source>time order</source>
      <translation>时间顺序</translation>
    </message>
    <message>
      <source>to</source>
      <translation>至</translation>
    </message>
    <message>
      <source>too unsure to decide automatically</source>
      <translation>把握不足，不宜自动判定</translation>
    </message>
    <message>
      <source>total {column}</source>
      <translation>{column}合计</translation>
    </message>
    <message>
      <source>total {column} in last {days} days</source>
      <translation>最近 {days} 天的{column}合计</translation>
    </message>
    <message>
      <source>training</source>
      <translation>训练</translation>
    </message>
    <message>
      <source>uncertain unit in {name}</source>
      <translation>{name} 的单位不确定</translation>
    </message>
    <message>
      <source>under {high}</source>
      <translation>不足 {high}</translation>
    </message>
    <message>
      <source>unreadable date in {name}</source>
      <translation>{name} 中的日期无法读取</translation>
    </message>
    <message>
      <source>unreadable number in {name}</source>
      <translation>{name} 中的数值无法读取</translation>
    </message>
    <message>
      <source>using {new} instead of {old}</source>
      <translation>使用{new}，而非{old}</translation>
    </message>
    <message>
      <source>value</source>
      <translation>值</translation>
    </message>
    <message>
      <source>value of “{name}” called</source>
      <translation>“{name}”的取值</translation>
    </message>
    <message>
      <source>week</source>
      <translation>周</translation>
    </message>
    <message>
      <source>week of {date}</source>
      <translation>{date} 所在的一周</translation>
    </message>
    <message>
      <source>weight</source>
      <translation>权重</translation>
    </message>
    <message>
      <source>weighted by {name}</source>
      <translation>按{name}加权</translation>
    </message>
    <message>
      <source>where it is filled in, {reason}</source>
      <translation>在填了值的行中，{reason}</translation>
    </message>
    <message>
      <source>with the step {step}</source>
      <translation>增加步骤 {step}</translation>
    </message>
    <message>
      <source>with {columns}</source>
      <translation>加入 {columns}</translation>
    </message>
    <message>
      <source>without the step {step}</source>
      <translation>去掉步骤 {step}</translation>
    </message>
    <message>
      <source>without weights</source>
      <translation>不加权</translation>
    </message>
    <message>
      <source>without {columns}</source>
      <translation>去掉 {columns}</translation>
    </message>
    <message>
      <source>words to the network, their number to the forest</source>
      <translation>词语给神经网络，词数给森林</translation>
    </message>
    <message>
      <source>would be right by always naming the largest class</source>
      <translation>是总猜最大类别时的准确率</translation>
    </message>
    <message>
      <source>year</source>
      <translation>年</translation>
    </message>
    <message>
      <source>year first</source>
      <translation>年在前</translation>
    </message>
    <message>
      <source>yes</source>
      <translation>是</translation>
    </message>
    <message>
      <source>{advice}, for a loss of about {money}</source>
      <translation>{advice}，亏损约 {money}</translation>
    </message>
    <message>
      <source>{advice}, for a profit of about {money}</source>
      <translation>{advice}，利润约 {money}</translation>
    </message>
    <message>
      <source>{cell} in row {row}</source>
      <translation>第 {row} 行的{cell}</translation>
    </message>
    <message>
      <source>{columns} read as another kind</source>
      <translation>{columns} 按另一种类型读取</translation>
    </message>
    <message>
      <source>{column} is {segment}</source>
      <translation>{column} 为 {segment}</translation>
    </message>
    <message>
      <source>{column}, from</source>
      <translation>{column}，起</translation>
    </message>
    <message>
      <source>{column}, to</source>
      <translation>{column}，止</translation>
    </message>
    <message>
      <source>{confidence:.1%} of them are “{label}”, against {usual:.1%} of all rows. They hold {coverage:.1%} of that class.</source>
      <translation>其中 {confidence:.1%} 是“{label}”，而全部行中为 {usual:.1%}。它们占该类别的 {coverage:.1%}。</translation>
    </message>
    <message>
      <source>{count:,} set aside</source>
      <translation>已搁置 {count:,} 列</translation>
    </message>
    <message>
      <source>{count:,} with a gap not drawn</source>
      <translation>{count:,} 行有缺失值，未绘出</translation>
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
      <source>{count} characters</source>
      <translation>{count} 个字符</translation>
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
      <source>{count} day</source>
      <translation>{count} 天</translation>
    </message>
    <message>
      <source>{count} days</source>
      <translation>{count} 天</translation>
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
      <source>{count} h</source>
      <translation>{count} 小时</translation>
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
      <source>{count} min</source>
      <translation>{count} 分钟</translation>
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
      <source>{count} points</source>
      <translation>{count} 个百分点</translation>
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
      <source>{count} rows share their inputs with a row that has another “{target}”. No model can tell them apart, so it will be off by about {amount} or more on such rows.</source>
      <translation>{count} 行与另一行的输入相同，但“{target}”不同。任何模型都无法区分它们，因此在这类行上的误差约为 {amount} 或更大。</translation>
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
      <source>{count} run</source>
      <translation>{count} 次运行</translation>
    </message>
    <message>
      <source>{count} runs</source>
      <translation>{count} 次运行</translation>
    </message>
    <message>
      <source>{count} s</source>
      <translation>{count} 秒</translation>
    </message>
    <message>
      <source>{count} weaker term</source>
      <translation>{count} 个较弱的项</translation>
    </message>
    <message>
      <source>{count} weaker terms</source>
      <translation>{count} 个较弱的项</translation>
    </message>
    <message>
      <source>{database} cannot tell the column “{first}” from “{second}”.</source>
      <translation>{database} 无法区分列“{first}”和“{second}”。</translation>
    </message>
    <message>
      <source>{days}-day trend in count</source>
      <translation>条数的 {days} 天趋势</translation>
    </message>
    <message>
      <source>{days}-day trend in total {column}</source>
      <translation>{column}合计的 {days} 天趋势</translation>
    </message>
    <message>
      <source>{family}, {parameter} {value}, draw {draw}</source>
      <translation>{family}，{parameter} {value}，第 {draw} 次抽样</translation>
    </message>
    <message>
      <source>{file} has no column {target} to check the predictions against.</source>
      <translation>{file} 中没有 {target} 列，无法核对预测。</translation>
    </message>
    <message>
      <source>{file} has no value of {target} that the model knows, only {values}.</source>
      <translation>{file} 中没有模型认识的 {target} 取值，只有 {values}。</translation>
    </message>
    <message>
      <source>{file} in {folder}</source>
      <translation>{file}，位于 {folder}</translation>
    </message>
    <message>
      <source>{file} lacks {names}, from which the target {target} is derived.</source>
      <translation>{file} 缺少 {names}，而目标 {target} 由其派生。</translation>
    </message>
    <message>
      <source>{file}, with {model}.</source>
      <translation>{file}，使用{model}。</translation>
    </message>
    <message>
      <source>{finding} Each set stays on one side of every split, so the score holds for new cases. Undo this if every row is a separate case (--independent-rows).</source>
      <translation>{finding}每次划分时，同一组都留在同一侧，因此得分对新个案同样成立。如果每一行都是独立个案，请撤销 (--independent-rows)。</translation>
    </message>
    <message>
      <source>{finding} Few sets are new in the later rows, so the score holds for later rows of known cases, and may be too high for new ones.</source>
      <translation>{finding}较晚的行中很少有新的组，因此得分适用于已知个案以后的行，对新个案可能偏高。</translation>
    </message>
    <message>
      <source>{finding} They are split as separate cases, so the score may be too high for new ones.</source>
      <translation>{finding}它们按独立个案划分，因此对新个案而言，得分可能偏高。</translation>
    </message>
    <message>
      <source>{first} and {second}</source>
      <translation>{first} 且 {second}</translation>
    </message>
    <message>
      <source>{first} and {second} are mixed up in {share:.0%} of their rows, which is {mistakes:.0%} of all mistakes. Merge them if you would act on both alike; if not, look for a column that tells them apart.</source>
      <translation>{first}和{second}有 {share:.0%} 的行被混淆，占全部错误的 {mistakes:.0%}。如果对两者的处理方式相同，就合并它们；否则请寻找能区分它们的列。</translation>
    </message>
    <message>
      <source>{first} or {second}</source>
      <translation>{first} 或 {second}</translation>
    </message>
    <message>
      <source>{forecast} On the same rows, that does beat guessing.</source>
      <translation>{forecast}在相同的行上比较，它确实胜过盲猜。</translation>
    </message>
    <message>
      <source>{forecast} {step}…</source>
      <translation>{forecast}{step}…</translation>
    </message>
    <message>
      <source>{format} cannot work out {part}, from which “{name}” is derived.</source>
      <translation>{format} 无法计算 {part}，而“{name}”由它派生。</translation>
    </message>
    <message>
      <source>{formula} in {share} of rows</source>
      <translation>在 {share} 的行中，{formula}</translation>
    </message>
    <message>
      <source>{grade}: a few extreme values swamp what can be predicted</source>
      <translation>{grade}：少数极端值掩盖了可预测的部分</translation>
    </message>
    <message>
      <source>{grade}: expect an R² of {low} to {high}; guessing the average gives 0</source>
      <translation>{grade}：预计 R² 为 {low} 至 {high}；盲猜平均值为 0</translation>
    </message>
    <message>
      <source>{grade}: expect that {outcome}; guessing gives {guess}</source>
      <translation>{grade}：预计{outcome}；盲猜可得 {guess}</translation>
    </message>
    <message>
      <source>{grade}: expect to be off by {low} to {high}; guessing the average is off by {guess}</source>
      <translation>{grade}：预计误差为 {low} 至 {high}；盲猜平均值的误差为 {guess}</translation>
    </message>
    <message>
      <source>{grade}: expect to be off by {low} to {high}; guessing the median is off by {guess}</source>
      <translation>{grade}：预计误差为 {low} 至 {high}；盲猜中位数的误差为 {guess}</translation>
    </message>
    <message>
      <source>{grade}: expect {range} of rows right; guessing gives {guess}</source>
      <translation>{grade}：预计判对 {range} 的行；盲猜为 {guess}</translation>
    </message>
    <message>
      <source>{grade}: expect {range} right in the average class; guessing gives {guess}</source>
      <translation>{grade}：预计各类别平均判对 {range}；盲猜为 {guess}</translation>
    </message>
    <message>
      <source>{grade}: it seems that nothing can be predicted from these columns</source>
      <translation>{grade}：看来用这些列无法做出预测</translation>
    </message>
    <message>
      <source>{grade}: quick models predict every row exactly</source>
      <translation>{grade}：快速模型能准确预测每一行</translation>
    </message>
    <message>
      <source>{grade}: the columns tell something, but too little to beat guessing</source>
      <translation>{grade}：这些列有一些信息，但不足以胜过盲猜</translation>
    </message>
    <message>
      <source>{grade}: {measure} should be {range}; guessing gives {guess}</source>
      <translation>{grade}：预计{measure}为 {range}；盲猜为 {guess}</translation>
    </message>
    <message>
      <source>{heading}: {meaning}</source>
      <translation>{heading}：{meaning}</translation>
    </message>
    <message>
      <source>{headline}. {detail}</source>
      <translation>{headline}。{detail}</translation>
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
      <source>{label} ({chance})</source>
      <translation>{label}（{chance}）</translation>
    </message>
    <message>
      <source>{label} found (%)</source>
      <translation>找到的 {label}（%）</translation>
    </message>
    <message>
      <source>{label} makes up {inside} of that tenth, against {overall} of all rows.</source>
      <translation>{label}在这十分之一中占 {inside}，而在全部行中占 {overall}。</translation>
    </message>
    <message>
      <source>{label} means a probability above about {level}.</source>
      <translation>{label} 表示概率高于约 {level}。</translation>
    </message>
    <message>
      <source>{label} means a probability above {level}.</source>
      <translation>{label}表示概率高于 {level}。</translation>
    </message>
    <message>
      <source>{label} rows rank above {other} rows {share} of the time</source>
      <translation>{label}的行有 {share} 的时候排在{other}的行之前</translation>
    </message>
    <message>
      <source>{low} and over</source>
      <translation>{low} 及以上</translation>
    </message>
    <message>
      <source>{low} and {high}</source>
      <translation>{low} 且 {high}</translation>
    </message>
    <message>
      <source>{low} at {first}, {high} at {last}</source>
      <translation>取 {first} 时为 {low}，取 {last} 时为 {high}</translation>
    </message>
    <message>
      <source>{low} or more</source>
      <translation>{low} 及以上</translation>
    </message>
    <message>
      <source>{low} to under {high}</source>
      <translation>{low} 至不足 {high}</translation>
    </message>
    <message>
      <source>{low} to {high}</source>
      <translation>{low} 至 {high}</translation>
    </message>
    <message>
      <source>{matched} of {rows} have a match in “{file}” by “{key}” whose “{dated}” is before {as_of}.</source>
      <translation>{rows}中有 {matched} 行按“{key}”在“{file}”中找到“{dated}”早于{as_of}的匹配。</translation>
    </message>
    <message>
      <source>{matched} of {rows} have a match in “{file}” by “{key}”.</source>
      <translation>{rows}中有 {matched} 行按“{key}”在“{file}”中找到匹配。</translation>
    </message>
    <message>
      <source>{measured} These measures need classes, so the target is cut into ranges: {ranges}.</source>
      <translation>{measured}这些度量需要类别，因此把目标分成了几个区间：{ranges}。</translation>
    </message>
    <message>
      <source>{measure} by number of columns</source>
      <translation>{measure}随列数的变化</translation>
    </message>
    <message>
      <source>{measure} in the {count} largest</source>
      <translation>最大的 {count} 个群体的{measure}</translation>
    </message>
    <message>
      <source>{measure} is clearly worse than was expected, though there is no clear loss of ranking power (AUC {auc} against {expected}).</source>
      <translation>{measure} 明显差于预期，但排序能力没有明显下降（AUC 为 {auc}，预期为 {expected}）。</translation>
    </message>
    <message>
      <source>{measure} is {score}.</source>
      <translation>{measure} 为 {score}。</translation>
    </message>
    <message>
      <source>{measure} is {score}; {expected} was expected.</source>
      <translation>{measure} 为 {score}；预期为 {expected}。</translation>
    </message>
    <message>
      <source>{measure} of a quick model on held-out rows: {score}, against {full} with all.</source>
      <translation>快速模型在留出行上的{measure}：{score}，使用全部列时为 {full}。</translation>
    </message>
    <message>
      <source>{measure} of a quick model on held-out rows: {score}.</source>
      <translation>快速模型在留出行上的{measure}：{score}。</translation>
    </message>
    <message>
      <source>{measure} on new rows should be about {expected}, the held-out score. The {score} on this file is no fair test.</source>
      <translation>新数据上的 {measure} 应约为 {expected}，即留出得分。此文件上的 {score} 不是公平的检验。</translation>
    </message>
    <message>
      <source>{measure} should improve by about {expected} ({low} to {high}) with twice the rows, {rows:,} in all.</source>
      <translation>行数加倍到 {rows:,} 行后，{measure}预计改善约 {expected}（{low} 到 {high}）。</translation>
    </message>
    <message>
      <source>{measure} should improve by about {expected} points ({low} to {high}) with twice the rows, {rows:,} in all.</source>
      <translation>行数加倍到 {rows:,} 行后，{measure}预计改善约 {expected} 个百分点（{low} 到 {high}）。</translation>
    </message>
    <message>
      <source>{measure} should stay as it is with twice the rows, or improve by up to {high} points.</source>
      <translation>行数加倍后，{measure}预计不变，至多改善 {high} 个百分点。</translation>
    </message>
    <message>
      <source>{measure} should stay as it is with twice the rows, or improve by up to {high}.</source>
      <translation>行数加倍后，{measure}预计不变，至多改善 {high}。</translation>
    </message>
    <message>
      <source>{measure} will most likely be {expected}. Guessing means using no columns.</source>
      <translation>{measure}最可能为 {expected}。盲猜指不使用任何列。</translation>
    </message>
    <message>
      <source>{measure} {score} ({low} to {high})</source>
      <translation>{measure} {score}（{low} 至 {high}）</translation>
    </message>
    <message>
      <source>{measure}, with 95% intervals</source>
      <translation>{measure}及 95% 区间</translation>
    </message>
    <message>
      <source>{method} (cannot keep to a direction)</source>
      <translation>{method}（无法遵守方向）</translation>
    </message>
    <message>
      <source>{method} (cannot use weights)</source>
      <translation>{method}（不能使用权重）</translation>
    </message>
    <message>
      <source>{method} (for classes)</source>
      <translation>{method}（仅限类别）</translation>
    </message>
    <message>
      <source>{metric} is {high} in run {better} and {low} in run {worse}, but on different rows, so the gap cannot be tested.</source>
      <translation>{metric}在第 {better} 次运行中为 {high}，在第 {worse} 次中为 {low}，但所用的行不同，无法检验差距。</translation>
    </message>
    <message>
      <source>{metric} is {score} (95% interval {low} to {high}).</source>
      <translation>{metric}为 {score}（95% 区间为 {low} 至 {high}）。</translation>
    </message>
    <message>
      <source>{metric} with 95% intervals; higher is better</source>
      <translation>{metric}及 95% 区间；越高越好</translation>
    </message>
    <message>
      <source>{metric} with 95% intervals; lower is better</source>
      <translation>{metric}及其 95% 区间；越低越好</translation>
    </message>
    <message>
      <source>{metric} {theirs} against {own}</source>
      <translation>{metric} {theirs} 对 {own}</translation>
    </message>
    <message>
      <source>{metric}; guessing gives {score}</source>
      <translation>{metric}；盲猜可得 {score}</translation>
    </message>
    <message>
      <source>{models}, scored on unseen rows.</source>
      <translation>{models}，在没见过的行上评分。</translation>
    </message>
    <message>
      <source>{model} barely beats guessing: typically off by {error}, against {guess}</source>
      <translation>{model}仅略优于盲猜：典型误差为 {error}，盲猜为 {guess}</translation>
    </message>
    <message>
      <source>{model} did clearly better than {other}, and is recommended.</source>
      <translation>{model}明显优于{other}，因此推荐使用。</translation>
    </message>
    <message>
      <source>{model} finds {recall} of an average class, and {precision} of its picks are right</source>
      <translation>{model}平均能找出每个类别的 {recall}，选出的行中有 {precision} 是对的</translation>
    </message>
    <message>
      <source>{model} finds {recall} of {label}, and {precision} of its picks are right</source>
      <translation>{model}能找出 {recall} 的{label}，选出的行中有 {precision} 是对的</translation>
    </message>
    <message>
      <source>{model} finds {share} of each class's rows, on average</source>
      <translation>{model}平均能找出每个类别 {share} 的行</translation>
    </message>
    <message>
      <source>{model} is better than guessing, but by too little to matter.</source>
      <translation>{model}优于盲猜，但差距小到无关紧要。</translation>
    </message>
    <message>
      <source>{model} is not a scorecard; train one (--method scorecard).</source>
      <translation>{model}不是评分卡；请先训练一个（--method scorecard）。</translation>
    </message>
    <message>
      <source>{model} is not clearly better than guessing: off by {error}, against {guess}</source>
      <translation>{model}并不明显优于盲猜：误差为 {error}，盲猜为 {guess}</translation>
    </message>
    <message>
      <source>{model} nearly always says {label}</source>
      <translation>{model}几乎总是回答{label}</translation>
    </message>
    <message>
      <source>{model} removes {share} of the uncertainty about {target}</source>
      <translation>{model}消除了关于{target}的 {share} 的不确定性</translation>
    </message>
    <message>
      <source>{model} was chosen instead.</source>
      <translation>实际选用的是{model}。</translation>
    </message>
    <message>
      <source>{model}, from {file}, predicts “{target}”</source>
      <translation>{model}（来自 {file}）预测“{target}”</translation>
    </message>
    <message>
      <source>{model}, predicting {target}. {scores}.</source>
      <translation>{model}，预测{target}。{scores}。</translation>
    </message>
    <message>
      <source>{model}, tuned {number}</source>
      <translation>{model}（调参 {number}）</translation>
    </message>
    <message>
      <source>{model}. On held-out rows: {metric} {score} (95% interval {low} to {high}).</source>
      <translation>{model}。在留出行上：{metric} {score}（95% 区间 {low} 至 {high}）。</translation>
    </message>
    <message>
      <source>{model}: typically off by {error}; guessing the average is off by {guess}</source>
      <translation>{model}的典型误差为 {error}；猜平均值的误差为 {guess}</translation>
    </message>
    <message>
      <source>{model}: typically off by {error}; guessing the median is off by {guess}</source>
      <translation>{model}的典型误差为 {error}；猜中位数的误差为 {guess}</translation>
    </message>
    <message>
      <source>{model}: {accuracy} accurate on rows it has not seen</source>
      <translation>{model}：在没见过的行上准确率为 {accuracy}</translation>
    </message>
    <message>
      <source>{model}: {achievement}</source>
      <translation>{model}：{achievement}</translation>
    </message>
    <message>
      <source>{name} (by hand)</source>
      <translation>{name}（手动）</translation>
    </message>
    <message>
      <source>{name} (cut short)</source>
      <translation>{name}（提前结束）</translation>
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
      <source>{name} (the same)</source>
      <translation>{name}（等同）</translation>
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
      <source>{name} could be any of {choices}; type one exactly.</source>
      <translation>{name} 可能是 {choices} 中的任何一个；请准确输入其中之一。</translation>
    </message>
    <message>
      <source>{name} has no agreed base; write LN, LOG10 or LOG2.</source>
      <translation>{name} 的底数没有统一约定；请写 LN、LOG10 或 LOG2。</translation>
    </message>
    <message>
      <source>{name} has {rows} and {columns}. The model predicts {target} from {used} of them.</source>
      <translation>{name}有 {rows}、{columns}。模型用其中的 {used} 列来预测{target}。</translation>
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
      <source>{name} is cut at {cuts}</source>
      <translation>{name} 的断点为 {cuts}</translation>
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
      <source>{name} scored</source>
      <translation>{name} 已评分</translation>
    </message>
    <message>
      <source>{name} would change from one run to the next; use a column, or a value such as '2024-01-31'.</source>
      <translation>{name} 每次运行都会变化；请使用某一列，或 '2024-01-31' 这样的值。</translation>
    </message>
    <message>
      <source>{name} would need other rows, and a formula sees one row at a time.</source>
      <translation>{name} 需要其他行，而公式每次只能看到一行。</translation>
    </message>
    <message>
      <source>{name}, in ranges</source>
      <translation>{name}（按区间）</translation>
    </message>
    <message>
      <source>{new:,} rows scored instead of {old:,}</source>
      <translation>评分 {new:,} 行，而非 {old:,} 行</translation>
    </message>
    <message>
      <source>{new} folds instead of {old}</source>
      <translation>{new} 折，而非 {old} 折</translation>
    </message>
    <message>
      <source>{other} did better than {model} on these rows ({scores}).</source>
      <translation>在这些行上，{other}的表现优于{model}（{scores}）。</translation>
    </message>
    <message>
      <source>{part} is a date, where a number is needed; take a part such as YEAR(…), or subtract another date.</source>
      <translation>{part} 是日期，而这里需要数值；请取 YEAR(…) 之类的部分，或减去另一个日期。</translation>
    </message>
    <message>
      <source>{part} is a number beside text; write it in single quotes, or as TRUE or FALSE.</source>
      <translation>{part} 是数值，却与文本并用；请把它放在单引号中，或写成 TRUE 或 FALSE。</translation>
    </message>
    <message>
      <source>{part} is a text; put a column's name in double quotes.</source>
      <translation>{part} 是文本；列名请放在双引号中。</translation>
    </message>
    <message>
      <source>{part} is not a date; write one in single quotes, as '2024-01-31'.</source>
      <translation>{part} 不是日期；请用单引号写日期，如 '2024-01-31'。</translation>
    </message>
    <message>
      <source>{part} is not true or false; compare it with something, as in a &gt; 0.</source>
      <translation>{part} 不是真或假；请把它与某个值比较，如 a &gt; 0。</translation>
    </message>
    <message>
      <source>{part} is text, where a number is needed; write CAST(… AS NUMBER) or, for true and false, IF(…, 1, 0).</source>
      <translation>{part} 是文本，而这里需要数值；请写 CAST(… AS NUMBER)，若是真假值则写 IF(…, 1, 0)。</translation>
    </message>
    <message>
      <source>{part} is text, where a number is needed; write a number without quotes, and a column's name in double quotes.</source>
      <translation>{part} 是文本，而这里需要数值；数字不要加引号，列名请放在双引号中。</translation>
    </message>
    <message>
      <source>{part} is text, which cannot be added; join texts with ||.</source>
      <translation>{part} 是文本，不能相加；请用 || 连接文本。</translation>
    </message>
    <message>
      <source>{problem} (character {place} of the formula).</source>
      <translation>{problem}（公式的第 {place} 个字符）。</translation>
    </message>
    <message>
      <source>{prototypes}, as typical cases</source>
      <translation>{prototypes}，以典型样例表示</translation>
    </message>
    <message>
      <source>{quantity}, from {low} to {high} in every chart; grey bars are rows</source>
      <translation>{quantity}，各图均从 {low} 到 {high}；灰色柱为行数</translation>
    </message>
    <message>
      <source>{quantity}, high</source>
      <translation>{quantity}，上限</translation>
    </message>
    <message>
      <source>{quantity}, low</source>
      <translation>{quantity}，下限</translation>
    </message>
    <message>
      <source>{reason}, which gives the answer away</source>
      <translation>{reason}，这会泄露答案</translation>
    </message>
    <message>
      <source>{role}, {direction}</source>
      <translation>{role}，{direction}</translation>
    </message>
    <message>
      <source>{rows_repeat} the inputs of another; copies stay on the same side of every split.</source>
      <translation>有 {rows_repeat}的输入与其他行相同；每次划分时，重复的行都留在同一侧。</translation>
    </message>
    <message>
      <source>{rows_repeat} the inputs of another; they count as separate cases, since keeping them together would chain the groups into one.</source>
      <translation>有 {rows_repeat}的输入与其他行相同；若把它们留在同一侧，各组会连成一个大组，因此按独立个案处理。</translation>
    </message>
    <message>
      <source>{rows_repeat} the inputs of another; with so few possible combinations that is natural, so they count as separate cases.</source>
      <translation>有 {rows_repeat}的输入与其他行相同；可能的取值组合很少，这属正常，因此各算一个样本。</translation>
    </message>
    <message>
      <source>{rows} after {date} in “{name}”</source>
      <translation>“{name}”在 {date} 之后的 {rows}</translation>
    </message>
    <message>
      <source>{rows} drawn at random</source>
      <translation>随机抽取的 {rows}</translation>
    </message>
    <message>
      <source>{rows} may be mislabelled, or just unusual. Double-click one to see it in the table.</source>
      <translation>{rows}可能标错了类别，也可能只是比较特殊。双击某行可在表格中查看。</translation>
    </message>
    <message>
      <source>{rows} may have a wrong value, or just an unusual one. Double-click one to see it in the table.</source>
      <translation>{rows}的数值可能有误，也可能只是比较特殊。双击某行可在表格中查看。</translation>
    </message>
    <message>
      <source>{rows} of {file}</source>
      <translation>{file} 的 {rows}</translation>
    </message>
    <message>
      <source>{rows} of {true} predicted as {named}, the surest first</source>
      <translation>{rows}{true}被预测为{named}，最有把握的在前</translation>
    </message>
    <message>
      <source>{rows} of “{file}”</source>
      <translation>“{file}”的 {rows}</translation>
    </message>
    <message>
      <source>{rows} rows fall into {sets} related sets that share {names}.</source>
      <translation>有 {rows} 行可归为 {sets} 个相关的组，组内各行的{names}相同。</translation>
    </message>
    <message>
      <source>{rows} rows fall into {sets} sets that are alike in their inputs.</source>
      <translation>有 {rows} 行可归为 {sets} 组，组内各行的输入相近。</translation>
    </message>
    <message>
      <source>{rows} rows fall into {sets} sets that share {names} or are alike in their inputs.</source>
      <translation>有 {rows} 行可归为 {sets} 组，组内各行的{names}相同或输入相近。</translation>
    </message>
    <message>
      <source>{rows} rows of {classes}</source>
      <translation>{classes}的 {rows} 行</translation>
    </message>
    <message>
      <source>{rows} rows where “{target}” is 0</source>
      <translation>“{target}”为 0 的 {rows} 行</translation>
    </message>
    <message>
      <source>{rows} rows where “{target}” is not 0</source>
      <translation>“{target}”不为 0 的 {rows} 行</translation>
    </message>
    <message>
      <source>{rows} scored; 1 needs review</source>
      <translation>已为 {rows}评分；1 行需要复核</translation>
    </message>
    <message>
      <source>{rows} scored; none need review</source>
      <translation>已为 {rows}评分；无需复核</translation>
    </message>
    <message>
      <source>{rows} scored; {count} need review</source>
      <translation>已为 {rows}评分；{count} 行需要复核</translation>
    </message>
    <message>
      <source>{rows} that training never saw</source>
      <translation>训练从未见过的 {rows}</translation>
    </message>
    <message>
      <source>{rows} to test on, and {count} to learn from</source>
      <translation>{rows}用于测试，{count} 行用于学习</translation>
    </message>
    <message>
      <source>{rows} where {conditions}</source>
      <translation>满足 {conditions} 的 {rows}</translation>
    </message>
    <message>
      <source>{rows} whose weight “{name}” is zero or missing ({which})</source>
      <translation>权重“{name}”为零或缺失的 {rows}（{which}）</translation>
    </message>
    <message>
      <source>{rows}, held out in turn</source>
      <translation>{rows}，轮流留出</translation>
    </message>
    <message>
      <source>{rows}, not weighted</source>
      <translation>{rows}，未加权</translation>
    </message>
    <message>
      <source>{rows}, weighted by {name}</source>
      <translation>{rows}，按{name}加权</translation>
    </message>
    <message>
      <source>{rows}, {columns}</source>
      <translation>{rows}，{columns}</translation>
    </message>
    <message>
      <source>{rows}: {figures}</source>
      <translation>{rows}：{figures}</translation>
    </message>
    <message>
      <source>{score} so far</source>
      <translation>目前{score}</translation>
    </message>
    <message>
      <source>{score}, 95% interval {low} to {high}</source>
      <translation>{score}，95% 区间为 {low} 至 {high}</translation>
    </message>
    <message>
      <source>{seconds} s</source>
      <translation>{seconds} 秒</translation>
    </message>
    <message>
      <source>{sentence}.</source>
      <translation>{sentence}。</translation>
    </message>
    <message>
      <source>{share:.0%} of rows match</source>
      <translation>{share:.0%} 的行匹配</translation>
    </message>
    <message>
      <source>{share:.0%} of tries</source>
      <translation>{share:.0%} 的尝试</translation>
    </message>
    <message>
      <source>{share:.1%} of rows are outvoted by their five nearest rows. With shuffled labels, {chance:.1%} would be.</source>
      <translation>{share:.1%} 的行与最近五行的多数类别不同。打乱标签后为 {chance:.1%}。</translation>
    </message>
    <message>
      <source>{share:.1%} of rows have a near twin in another range. With shuffled values, {chance:.1%} would.</source>
      <translation>{share:.1%} 的行有一个极为相似却属于另一区间的行。打乱数值后为 {chance:.1%}。</translation>
    </message>
    <message>
      <source>{share:.1%} of rows have a near twin of another class. With shuffled labels, {chance:.1%} would.</source>
      <translation>{share:.1%} 的行有一个极为相似却属于另一类别的行。打乱标签后为 {chance:.1%}。</translation>
    </message>
    <message>
      <source>{share} of rows fall within their {coverage} range, whose median width is {width}.</source>
      <translation>{share} 的行落在各自的 {coverage} 范围内，范围宽度的中位数为 {width}。</translation>
    </message>
    <message>
      <source>{share} of the rows of {label} would be missed without review.</source>
      <translation>{label}的行中有 {share} 会未经复核而被漏掉。</translation>
    </message>
    <message>
      <source>{share} of the squared error comes from the worst {rows} of {count:,}.</source>
      <translation>平方误差的 {share} 来自 {count:,} 行中误差最大的 {rows}。</translation>
    </message>
    <message>
      <source>{share} of the total error comes from the worst {rows} of {count:,}.</source>
      <translation>总误差的 {share} 来自 {count:,} 行中误差最大的 {rows}。</translation>
    </message>
    <message>
      <source>{shown:,} of {count:,} rows</source>
      <translation>{count:,} 行中的 {shown:,} 行</translation>
    </message>
    <message>
      <source>{shown:,} of {rows}</source>
      <translation>{rows}中的 {shown:,} 行</translation>
    </message>
    <message>
      <source>{size} of {measure}</source>
      <translation>{measure} {size}</translation>
    </message>
    <message>
      <source>{size} points of {measure}</source>
      <translation>{measure} {size} 个百分点</translation>
    </message>
    <message>
      <source>{step}, before {as_of}</source>
      <translation>{step}，限 {as_of} 之前</translation>
    </message>
    <message>
      <source>{subject} ({authors})</source>
      <translation>{subject}（{authors}）</translation>
    </message>
    <message>
      <source>{table}, run {number}</source>
      <translation>{table}，第 {number} 次运行</translation>
    </message>
    <message>
      <source>{target} is empty in every row of {file}.</source>
      <translation>{file} 每一行的 {target} 都为空。</translation>
    </message>
    <message>
      <source>{target} scorecard</source>
      <translation>{target} 评分卡</translation>
    </message>
    <message>
      <source>{text} is not a date such as 2024-03-31.</source>
      <translation>{text} 不是形如 2024-03-31 的日期。</translation>
    </message>
    <message>
      <source>{text} is not a list of dates, such as 2024-01-31.</source>
      <translation>{text}不是日期列表，例如 2024-01-31。</translation>
    </message>
    <message>
      <source>{text} is not a number for this column.</source>
      <translation>{text} 不是适用于此列的数字。</translation>
    </message>
    <message>
      <source>{text} is not a number.</source>
      <translation>{text} 不是数字。</translation>
    </message>
    <message>
      <source>{text} is not a whole number.</source>
      <translation>{text} 不是整数。</translation>
    </message>
    <message>
      <source>{time} left</source>
      <translation>还剩 {time}</translation>
    </message>
    <message>
      <source>{title}, on a log-like scale</source>
      <translation>{title}（近似对数刻度）</translation>
    </message>
    <message>
      <source>{title}. {reason}</source>
      <translation>{title}。{reason}</translation>
    </message>
    <message>
      <source>{value} in {rows}</source>
      <translation>{value} {rows}</translation>
    </message>
    <message>
      <source>{value}, against {reference}</source>
      <translation>{value}（相对于 {reference}）</translation>
    </message>
    <message>
      <source>{word} does not belong here.</source>
      <translation>{word} 不应出现在这里。</translation>
    </message>
    <message>
      <source>{work}: {done} of {planned}</source>
      <translation>{work}：{done} / {planned}</translation>
    </message>
    <message>
      <source>“{column}” of that row.</source>
      <translation>该行的“{column}”。</translation>
    </message>
    <message>
      <source>“{column}” of the latest row.</source>
      <translation>最近一行的“{column}”。</translation>
    </message>
    <message>
      <source>“{file}” cannot be stacked, since it also has {names}.</source>
      <translation>“{file}”还包含 {names}，无法堆叠。</translation>
    </message>
    <message>
      <source>“{file}” cannot be stacked, since it lacks {names}.</source>
      <translation>“{file}”缺少 {names}，无法堆叠。</translation>
    </message>
    <message>
      <source>“{file}” has dates in {names}; name the one from which a row is known (--dated COL), or say that every row is (--dated none).</source>
      <translation>“{file}”的{names}中都有日期；请指定表示一行从何时起可知的那一列 (--dated COL)，或说明所有行都已知 (--dated none)。</translation>
    </message>
    <message>
      <source>“{file}” has dates in “{name}”, and later rows could give the answer away; say when each prediction is made (--as-of COL or --as-of 2024-01-31), or that every row counts (--as-of none).</source>
      <translation>“{file}”的“{name}”中有日期，较晚的行可能泄露答案；请说明每个预测是何时作出的 (--as-of COL or --as-of 2024-01-31)，或说明所有行都计入 (--as-of none)。</translation>
    </message>
    <message>
      <source>“{file}” has different rows for the key {cell}, but had one row a key in training; keep one of them.</source>
      <translation>“{file}”中键{cell}对应多个不同的行，而训练时每个键只有一行；请只保留一行。</translation>
    </message>
    <message>
      <source>“{file}” has no column “{target}”, so it cannot be the final test.</source>
      <translation>“{file}”没有“{target}”列，不能作为最终测试。</translation>
    </message>
    <message>
      <source>“{file}” has {count} invented rows: typical values, gaps and, where the model has them, unseen categories and values on each side of a cut. Its expected_ columns are Discern's own answers, and each figure should agree within {tolerance}.</source>
      <translation>“{file}”含 {count} 个虚构的行：典型值、空缺，以及（若模型涉及）未见过的类别和切分点两侧的值。其中的 expected_ 列是 Discern 自己的结果，每个数字的误差应在 {tolerance} 以内。</translation>
    </message>
    <message>
      <source>“{file}” is dated by month, so a row counts once its month is over.</source>
      <translation>“{file}”按月记录，因此每行要到当月结束后才计入。</translation>
    </message>
    <message>
      <source>“{file}” is one SELECT, in UTF-8. It reads “{table}”, changes nothing, and gives one row for each of that table's. Run it in any client, or put CREATE VIEW scores AS before it.</source>
      <translation>“{file}”是一条 UTF-8 编码的 SELECT。它读取“{table}”，不做任何更改，并为该表的每一行返回一行。可在任何客户端中运行，或在它前面加上 CREATE VIEW scores AS。</translation>
    </message>
    <message>
      <source>“{file}” is the table itself.</source>
      <translation>“{file}”就是该表格本身。</translation>
    </message>
    <message>
      <source>“{file}” lacks {names}, which the related table “{name}” had in training.</source>
      <translation>“{file}”缺少{names}，而训练时关联表“{name}”有这些列。</translation>
    </message>
    <message>
      <source>“{file}” puts those rows in a table of its own, runs the same query on it, and drops it again. It lists any rows that disagree, and counts them: rows_wrong should be 0.</source>
      <translation>“{file}”把这些行放入一张专用的表，在其上运行同一查询，然后删除该表。它会列出不一致的行并计数：rows_wrong 应为 0。</translation>
    </message>
    <message>
      <source>“{folder}” is not a folder.</source>
      <translation>“{folder}”不是文件夹。</translation>
    </message>
    <message>
      <source>“{method}” cannot keep to the direction set for {names}; choose another method (--method).</source>
      <translation>“{method}”无法遵守为{names}设定的方向；请选择其他方法 (--method)。</translation>
    </message>
    <message>
      <source>“{method}” cannot learn with the weights in “{name}”; choose another method (--method).</source>
      <translation>“{method}”不能使用“{name}”中的权重学习；请选择其他方法（--method）。</translation>
    </message>
    <message>
      <source>“{method}” cannot predict this kind of target; choose another method (--method).</source>
      <translation>“{method}”无法预测这类目标；请选择其他方法 (--method)。</translation>
    </message>
    <message>
      <source>“{method}” is for classes, and “{target}” is a number; split it into ranges (--ranges 3), or choose another method (--method).</source>
      <translation>“{method}”只适用于类别，而“{target}”是数值；请把它分段 (--ranges 3)，或改用其他方法 (--method)。</translation>
    </message>
    <message>
      <source>“{name}” alone accounts for {share} of the variation in “{target}”. It is kept; make sure that it is known before “{target}” is.</source>
      <translation>仅凭“{name}”就能解释“{target}” {share} 的变异。该列已保留；请确认它在“{target}”确定之前就已知。</translation>
    </message>
    <message>
      <source>“{name}” alone gets {share} of rows right. It is kept; make sure that it is known before “{target}” is.</source>
      <translation>仅凭“{name}”就能正确预测 {share} 的行。该列已保留；请确认它在“{target}”确定之前就已知。</translation>
    </message>
    <message>
      <source>“{name}” already exists. Replace it?</source>
      <translation>“{name}”已存在。要替换它吗？</translation>
    </message>
    <message>
      <source>“{name}” can be predicted as a number (--task number) or split into ranges (--ranges), but not both.</source>
      <translation>“{name}”可以作为数值预测 (--task number)，也可以分段 (--ranges)，但不能同时进行。</translation>
    </message>
    <message>
      <source>“{name}” can have at most {most} bins.</source>
      <translation>“{name}”最多只能有 {most} 个分箱。</translation>
    </message>
    <message>
      <source>“{name}” cannot be binned that way; give cuts for a number or a date, and groups for categories.</source>
      <translation>“{name}”不能这样分箱；数值或日期请给出切点，类别请给出分组。</translation>
    </message>
    <message>
      <source>“{name}” cannot be both increasing and decreasing.</source>
      <translation>“{name}”不能既递增又递减。</translation>
    </message>
    <message>
      <source>“{name}” cannot be both pinned and barred.</source>
      <translation>“{name}”不能既固定保留又被排除。</translation>
    </message>
    <message>
      <source>“{name}” changes its kind part of the way down, which Parquet cannot hold; save the table as .csv.</source>
      <translation>“{name}”的类型中途发生了变化，Parquet 无法容纳；请把表格保存为 .csv。</translation>
    </message>
    <message>
      <source>“{name}” does not hold categories; read it as categories first (--kind COL=category).</source>
      <translation>“{name}”不是类别列；请先将其按类别读取 (--kind COL=category)。</translation>
    </message>
    <message>
      <source>“{name}” got no further than the usual settings.</source>
      <translation>“{name}”只试了常规设置。</translation>
    </message>
    <message>
      <source>“{name}” had no time zone in training, so its times are taken as their clocks show them.</source>
      <translation>“{name}”在训练时没有时区，因此其时间按当地钟点使用。</translation>
    </message>
    <message>
      <source>“{name}” had no unit in training, so its amounts in “{unit}” are taken as they stand.</source>
      <translation>“{name}”在训练时没有单位，因此以“{unit}”为单位的数值按原样使用。</translation>
    </message>
    <message>
      <source>“{name}” has cells with decimal points and cells with decimal commas, and each is read as it stands; to allow only one, choose the decimal mark (--decimal).</source>
      <translation>“{name}”中有的单元格用点作小数点，有的用逗号，均按各自的写法读取；如只允许一种，请选择小数点符号 (--decimal)。</translation>
    </message>
    <message>
      <source>“{name}” has dates with the day first and dates with the month first; choose the date order (--date-order dmy or mdy) if the unclear ones are read wrongly.</source>
      <translation>“{name}”中有的日期日在前，有的月在前；如果含义不明的日期读错了，请选择日期顺序 (--date-order dmy or mdy)。</translation>
    </message>
    <message>
      <source>“{name}” has extreme values, which weigh heavily on the model and its score: {cells}. They are kept; leave out any that is a mistake (--leave-out).</source>
      <translation>“{name}”有极端值，对模型及其得分影响很大：{cells}。它们已保留；如有错误，请将其排除 (--leave-out)。</translation>
    </message>
    <message>
      <source>“{name}” has no category “{value}” with enough rows.</source>
      <translation>“{name}”中没有行数足够的类别“{value}”。</translation>
    </message>
    <message>
      <source>“{name}” has no number {values} to leave out.</source>
      <translation>“{name}”中没有可排除的数值 {values}。</translation>
    </message>
    <message>
      <source>“{name}” has the different keys {cells}, but the table and “{file}” do not spell their keys alike; save the key as text in both.</source>
      <translation>“{name}”中{cells}是不同的键，但主表与“{file}”的键写法不一致；请在两个表中都把键保存为文本。</translation>
    </message>
    <message>
      <source>“{name}” has values too large to work with: {cells}; correct them, or give the column in a larger unit, so that none is over {limit}.</source>
      <translation>“{name}”有过大而无法处理的取值：{cells}；请更正，或改用更大的单位，使取值都不超过 {limit}。</translation>
    </message>
    <message>
      <source>“{name}” has values too small to work with; give the column in a smaller unit.</source>
      <translation>“{name}”的取值过小而无法处理；请改用更小的单位。</translation>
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
      <source>“{name}” has {values} in {rows}, unlike its other values; if that means “no value”, mark it as a gap (--mark-gap COL=VALUE).</source>
      <translation>“{name}”有 {rows}的值为 {values}，与其他值明显不同；如果它表示“没有值”，请将其标记为缺失值 (--mark-gap COL=VALUE)。</translation>
    </message>
    <message>
      <source>“{name}” holds dates, so it cannot be predicted as a number; add a column of the days until each date, and predict that.</source>
      <translation>“{name}”是日期，不能作为数值预测；请添加一列距各日期的天数，并预测该列。</translation>
    </message>
    <message>
      <source>“{name}” holds no dates, so it has no periods.</source>
      <translation>“{name}”不含日期，因此无法按时段划分。</translation>
    </message>
    <message>
      <source>“{name}” holds numbers rather than dates, so give a number to cut it after, not {text}.</source>
      <translation>“{name}”是数字而非日期，请给出用于切分的数字，而不是 {text}。</translation>
    </message>
    <message>
      <source>“{name}” holds words rather than numbers, so it can only be predicted as classes (--task classes).</source>
      <translation>“{name}”是文字而非数值，因此只能作为类别预测 (--task classes)。</translation>
    </message>
    <message>
      <source>“{name}” in “{file}” does not hold dates, but {cells}.</source>
      <translation>“{file}”中的“{name}”不是日期，而是{cells}。</translation>
    </message>
    <message>
      <source>“{name}” in “{file}” is left out, since its values can be read in two ways.</source>
      <translation>“{file}”中的“{name}”未被使用，因为它的值有两种读法。</translation>
    </message>
    <message>
      <source>“{name}” is a Discern model, not a Discern project.</source>
      <translation>“{name}”是 Discern 模型，不是 Discern 项目。</translation>
    </message>
    <message>
      <source>“{name}” is a Discern model, not a table.</source>
      <translation>“{name}”是 Discern 模型，不是表格。</translation>
    </message>
    <message>
      <source>“{name}” is a Discern project, not a model; save a model from it first.</source>
      <translation>“{name}”是 Discern 项目，不是模型；请先从中保存模型。</translation>
    </message>
    <message>
      <source>“{name}” is a Discern project, not a table.</source>
      <translation>“{name}”是 Discern 项目，不是表格。</translation>
    </message>
    <message>
      <source>“{name}” is a folder, not a table.</source>
      <translation>“{name}”是文件夹，不是表格。</translation>
    </message>
    <message>
      <source>“{name}” is a measurement with {count} different values, not a set of classes; split it into ranges (--ranges 3), or predict it as a number (--task number).</source>
      <translation>“{name}”是有 {count} 个不同取值的连续量，不是一组类别；请将其分段 (--ranges 3)，或作为数值预测 (--task number)。</translation>
    </message>
    <message>
      <source>“{name}” is a measurement. Discern predicts which range it falls in.</source>
      <translation>“{name}”是连续量。Discern 会预测它落在哪一段。</translation>
    </message>
    <message>
      <source>“{name}” is a saved model or project; choose another name.</source>
      <translation>“{name}”是已保存的模型或项目；请换一个名称。</translation>
    </message>
    <message>
      <source>“{name}” is an input file; choose another name to save to.</source>
      <translation>“{name}”是输入文件；请换一个名称保存。</translation>
    </message>
    <message>
      <source>“{name}” is constant: it has the same value, {value}, in all {rows} that count, so there is nothing to predict.</source>
      <translation>“{name}”是常量：计入的 {rows}全都是同一个值 {value}，因此没有可预测的内容。</translation>
    </message>
    <message>
      <source>“{name}” is damaged, or is not a Discern model.</source>
      <translation>“{name}”已损坏，或不是 Discern 模型。</translation>
    </message>
    <message>
      <source>“{name}” is damaged, or is not a Discern project.</source>
      <translation>“{name}”已损坏，或不是 Discern 项目。</translation>
    </message>
    <message>
      <source>“{name}” is damaged: in its part {part}, the key {key} is unknown or missing.</source>
      <translation>“{name}”已损坏：在其 {part} 部分中，键 {key} 未知或缺失。</translation>
    </message>
    <message>
      <source>“{name}” is damaged: it unpacks to over the limit for a file of its size.</source>
      <translation>“{name}”已损坏：解压后的大小超出了同等大小文件的上限。</translation>
    </message>
    <message>
      <source>“{name}” is empty, so it cannot be the key of “{file}”.</source>
      <translation>“{name}”是空的，不能作为“{file}”的键。</translation>
    </message>
    <message>
      <source>“{name}” is empty, so it dates no row.</source>
      <translation>“{name}”为空，无法提供日期。</translation>
    </message>
    <message>
      <source>“{name}” is given to both the network and the forest.</source>
      <translation>“{name}”被同时分配给了神经网络和随机森林。</translation>
    </message>
    <message>
      <source>“{name}” is kept: {reason}, but without {others} it does not give the answer. Make sure that it is known before “{target}” is.</source>
      <translation>“{name}”已保留：{reason}，但没有{others}，它不会泄露答案。请确认它在“{target}”确定之前就已知。</translation>
    </message>
    <message>
      <source>“{name}” is missing in {rows}, so all that “{file}” adds is missing there.</source>
      <translation>有{rows}缺少“{name}”，因此“{file}”添加的各列在这些行中都缺失。</translation>
    </message>
    <message>
      <source>“{name}” is mostly numbers, but has text in {rows}: {cells}; correct those, or predict it as a number without them (--task number).</source>
      <translation>“{name}”大多是数值，但有 {rows}是文字：{cells}；请更正，或不用这些行而作为数值预测 (--task number)。</translation>
    </message>
    <message>
      <source>“{name}” is mostly {value}</source>
      <translation>“{name}”大多为 {value}</translation>
    </message>
    <message>
      <source>“{name}” is neither dates nor numbers, so it cannot give the time order.</source>
      <translation>“{name}”既不是日期也不是数值，不能用作时间顺序。</translation>
    </message>
    <message>
      <source>“{name}” is neither numbers nor dates, so it cannot have a direction.</source>
      <translation>“{name}”既不是数值也不是日期，因此不能设定方向。</translation>
    </message>
    <message>
      <source>“{name}” is no name for a report; end it in .html or .pdf.</source>
      <translation>“{name}”不能用作报告的文件名；请以 .html 或 .pdf 结尾。</translation>
    </message>
    <message>
      <source>“{name}” is no name for this export; end it in {suffix}.</source>
      <translation>“{name}”不能用作此导出的文件名；请以 {suffix} 结尾。</translation>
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
      <source>“{name}” is not an input, so it cannot have a direction; make it one (--input).</source>
      <translation>“{name}”不是输入列，因此不能设定方向；请将它设为输入 (--input)。</translation>
    </message>
    <message>
      <source>“{name}” is not numbers, so it cannot weigh the rows.</source>
      <translation>“{name}”不是数值，不能用作行的权重。</translation>
    </message>
    <message>
      <source>“{name}” is predicted as a number, so there are no classes to merge (--merge).</source>
      <translation>“{name}”作为数值预测，因此没有可合并的类别 (--merge)。</translation>
    </message>
    <message>
      <source>“{name}” is predicted as a number, so there is no class to look for (--positive).</source>
      <translation>“{name}”作为数值预测，因此没有关注类别 (--positive)。</translation>
    </message>
    <message>
      <source>“{name}” is predicted as {count} classes, since it has text among its numbers: {cells}. If it is an amount, predict it as a number without those rows (--task number).</source>
      <translation>“{name}”的数值中夹有文字，因此作为 {count} 个类别预测：{cells}。如果它是数额，请不用这些行而作为数值预测 (--task number)。</translation>
    </message>
    <message>
      <source>“{name}” is predicted as {count} classes, so a near miss counts as wrong. If it is a count, a rating or an amount, predict it as a number (--task number).</source>
      <translation>“{name}”作为 {count} 个类别预测，因此差一点也算错。如果它是计数、评分或数额，请作为数值预测 (--task number)。</translation>
    </message>
    <message>
      <source>“{name}” is read with another date order than in training, as this file's cells show; if that is wrong, choose the date order (--date-order).</source>
      <translation>根据此文件的单元格，“{name}”所用的日期顺序与训练时不同；如果有误，请选择日期顺序 (--date-order)。</translation>
    </message>
    <message>
      <source>“{name}” is read with another decimal mark than in training, as this file's cells show; if that is wrong, choose the decimal mark (--decimal).</source>
      <translation>根据此文件的单元格，“{name}”所用的小数点符号与训练时不同；如果有误，请选择小数点符号 (--decimal)。</translation>
    </message>
    <message>
      <source>“{name}” is set to decreasing, but in this table {subject} rises as it grows (rank correlation {correlation}); the model will obey, and may ignore it.</source>
      <translation>“{name}”已设为递减，但在此表中它增大时{subject}反而上升（秩相关系数 {correlation}）；模型仍会遵守，并可能因此不用该列。</translation>
    </message>
    <message>
      <source>“{name}” is set to increasing, but in this table {subject} falls as it grows (rank correlation {correlation}); the model will obey, and may ignore it.</source>
      <translation>“{name}”已设为递增，但在此表中它增大时{subject}反而下降（秩相关系数 {correlation}）；模型仍会遵守，并可能因此不用该列。</translation>
    </message>
    <message>
      <source>“{name}” is taken for a category, so the score holds for new rows with the values seen here. If they will be of other people or things, make it the group (--group).</source>
      <translation>“{name}”被视为类别，因此得分适用于取值在此出现过的新行。如果新行来自其他的人或物，请把它设为分组 (--group)。</translation>
    </message>
    <message>
      <source>“{name}” is the target, and only an input can have a direction.</source>
      <translation>“{name}”是目标，只有输入列才能设定方向。</translation>
    </message>
    <message>
      <source>“{name}” is typically {low} to {high}</source>
      <translation>“{name}”通常在 {low} 到 {high} 之间</translation>
    </message>
    <message>
      <source>“{name}” is zero in {share} of rows</source>
      <translation>“{name}”在 {share} 的行中为零</translation>
    </message>
    <message>
      <source>“{name}” is {value} in all but {rows}, too few to learn or score well: {cells}.</source>
      <translation>除 {rows}外，“{name}”都是 {value}，例外太少，难以学好或评准：{cells}。</translation>
    </message>
    <message>
      <source>“{name}” may give the answer away: {reason}. It is kept; make sure that it is known before “{target}” is.</source>
      <translation>“{name}”可能泄露答案：{reason}。该列已保留；请确认它在“{target}”确定之前就已知。</translation>
    </message>
    <message>
      <source>“{name}” mixes {units}, which cannot be converted; convert them in the file, or choose the unit whose amounts to keep (--unit COL=UNIT).</source>
      <translation>“{name}”混有{units}，无法互相换算；请在文件中换算，或选择要保留哪种单位的数值 (--unit COL=UNIT)。</translation>
    </message>
    <message>
      <source>“{name}” mixes {units}, whose amounts are taken as they stand.</source>
      <translation>“{name}”混有{units}，其数值按原样使用。</translation>
    </message>
    <message>
      <source>“{name}” never changes, so no rows are the latest for a final test.</source>
      <translation>“{name}”从不变化，无法选出最晚的行作为最终测试。</translation>
    </message>
    <message>
      <source>“{name}” never varies, so it cannot be split into ranges.</source>
      <translation>“{name}”的值没有变化，无法分段。</translation>
    </message>
    <message>
      <source>“{name}” was saved by a newer Discern; update Discern to open it.</source>
      <translation>“{name}”由更新版本的 Discern 保存；请升级 Discern 后再打开。</translation>
    </message>
    <message>
      <source>“{name}” was worked out as {formula}.</source>
      <translation>“{name}”按 {formula} 计算得出。</translation>
    </message>
    <message>
      <source>“{name}” would hold a text over the limit of {limit} bytes.</source>
      <translation>“{name}”将包含超过 {limit} 字节上限的文本。</translation>
    </message>
    <message>
      <source>“{path}” is a folder; give a file name to save to.</source>
      <translation>“{path}”是文件夹；请指定要保存的文件名。</translation>
    </message>
    <message>
      <source>“{target}” can be added up from {names}</source>
      <translation>“{target}”可由{names}加总得出</translation>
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
      <source>“{target}” is a fixed multiple of {formula}</source>
      <translation>“{target}”是 {formula} 的固定倍数</translation>
    </message>
    <message>
      <source>“{target}” is the target, so it can have no other role.</source>
      <translation>“{target}”是目标列，不能再有其他角色。</translation>
    </message>
    <message>
      <source>“{target}” is the target, so it cannot date the rows.</source>
      <translation>“{target}”是目标，不能用来提供日期。</translation>
    </message>
    <message>
      <source>“{target}” is {formula}</source>
      <translation>“{target}”等于 {formula}</translation>
    </message>
    <message>
      <source>“{text}” is not a list of 1 to {most} cuts, such as 100000,250000.</source>
      <translation>“{text}”不是由 1 到 {most} 个切分点组成的列表，例如 100000,250000。</translation>
    </message>
    <message>
      <source>“{text}” seems to set off thousands; write each cut in plain digits, lowest first, such as 1000,25000.</source>
      <translation>“{text}”似乎带有千位分隔符；请只用数字写出每个切分点，从小到大排列，例如 1000,25000。</translation>
    </message>
    <message>
      <source>“{value}” can be in only one group.</source>
      <translation>“{value}”只能属于一个分组。</translation>
    </message>
    <message>
      <source>† One class only.</source>
      <translation>† 仅有一个类别。</translation>
    </message>
    <message>
      <source>−1, 0 or 1.</source>
      <translation>−1、0 或 1。</translation>
    </message>
  </context>
</TS>
