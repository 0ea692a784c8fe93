#include "widgets/lab/dial_list.h"

#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/forms/designer_words.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QStyle>

namespace sandtable {

DialList::DialList(const Document& document, Use use)
    : m_document(document)
    , m_use(use)
{
    setObjectName(use == Use::Sweep ? "sweepDials" : "tuneDials");
    makeColumn(this, {QMargins(8, 0, 8, 2), 2});
    for (int row = 0; row < (use == Use::Sweep ? 2 : 4); ++row)
        addRow();
    connect(&document, &Document::checked, this, &DialList::offerPaths);
    connect(&document, &Document::opened, this, [this] {
        for (const Row& row : m_rows)
            row.field->clearEditText();
    });
    showRows();
}

void DialList::addRow()
{
    Row& row = m_rows.emplace_back(Row{new QWidget, new ChoiceBox, {}});
    row.field->setEditable(true);
    row.field->setInsertPolicy(QComboBox::NoInsert);
    row.field->completer()->setCompletionMode(QCompleter::PopupCompletion);
    row.field->completer()->setFilterMode(Qt::MatchContains);
    row.field->lineEdit()->setPlaceholderText(m_rows.size() == 1 ? tr("The field to vary")
                                                                 : tr("Another field, if you like"));
    row.field->setAccessibleName(tr("Field %1").arg(m_rows.size()));
    QBoxLayout* line = makeRow(row.whole, {QMargins(), 4}, {{row.field, 1}});
    for (const QString& word : QStringList{tr("from"), tr("to"), tr("by")}.first(m_use == Use::Sweep ? 3 : 2)) {
        QLineEdit* number = row.numbers.emplace_back(new QLineEdit);
        number->setFixedWidth(56);
        number->setAccessibleName(word);
        line->addWidget(makeLabel(word, "muted"));
        line->addWidget(number);
    }
    layout()->addWidget(row.whole);
    connect(row.field, &QComboBox::editTextChanged, this,
            [this, index = m_rows.size() - 1](const QString& text) { follow(m_rows[index], text); });
    connect(row.field, &QComboBox::activated, this, [box = row.field] { box->lineEdit()->home(false); });
}

void DialList::follow(Row& row, const QString& text)
{
    row.path = m_pathsByWords.value(text, text);
    row.field->setToolTip(plainTooltip(row.path));
    suggestRange(row);
    showRows();
}

QString DialList::wordsFor(const QString& path)
{
    const QString plain = pathInWords(m_document.encounter(), path.toStdString());
    QString words = plain;
    for (int number = 2; m_pathsByWords.value(words, path) != path; ++number)
        words = tr("%1 (%2)").arg(plain, QString::number(number));
    m_pathsByWords.insert(words, path);
    return words;
}

void DialList::lead(const QString& path)
{
    Row& first = m_rows.front();
    first.field->setEditText(wordsFor(path));
    first.field->lineEdit()->home(false);
    follow(first, first.field->currentText());
}

Result<std::vector<Dial>> DialList::dials() const
{
    std::vector<Dial> all;
    for (const Row& row : m_rows) {
        if (row.path.trimmed().isEmpty())
            continue;
        QStringList numbers;
        for (const QLineEdit* number : row.numbers) {
            const std::optional<Value> typed = fromTyped({.kind = FieldKind::Number}, number->text());
            numbers << (typed ? toQt(toText(*typed)) : QString("?"));
        }
        Result<Dial> dial = parseDial(m_document.encounter(), (row.path + '=' + numbers.join(':')).toStdString());
        if (!dial)
            return failure((row.field->currentText() + ": "
                            + (numbers.contains("?") && dialFor(m_document.encounter(), row.path.toStdString())
                                   ? tr("type a number in each box")
                                   : messageInWords(m_document.encounter(), dial.error())))
                               .toStdString());
        all.push_back(*dial);
    }
    return all.empty() ? failure(tr("Choose a field, or right-click a number in any form.").toStdString())
                       : Result<std::vector<Dial>>(all);
}

void DialList::showEvent(QShowEvent* /*event*/)
{
    offerPaths();
}

void DialList::offerPaths()
{
    if (!isVisible())
        return;
    const QHash<QString, QString> before = std::exchange(m_pathsByWords, {});
    QStringList offered{QString()};
    for (const std::string& path : pathsWorthVarying(m_document.encounter()))
        offered << wordsFor(toQt(path));
    for (const Row& row : m_rows) {
        const QSignalBlocker blocker(row.field);
        const QString typed = row.field->currentText();
        row.field->clear();
        row.field->addItems(offered);
        // An edit can change a field's words, as by renaming its unit.
        row.field->setEditText(before.contains(typed) ? wordsFor(row.path) : typed);
        if (!row.field->hasFocus())
            row.field->lineEdit()->home(false);
        row.field->view()->setTextElideMode(Qt::ElideRight);
        const int widest =
            row.field->view()->sizeHintForColumn(0) + 2 * style()->pixelMetric(QStyle::PM_ScrollBarExtent);
        row.field->view()->setMinimumWidth(std::min(widest, window()->width() * 2 / 3));
    }
}

void DialList::suggestRange(const Row& row)
{
    const Result<Dial> dial = dialFor(m_document.encounter(), row.path.toStdString());
    for (std::size_t index = 0; index < row.numbers.size(); ++index)
        row.numbers[index]->setText(dial ? toTyped(std::array{dial->from, dial->to, dial->step}[index]) : QString());
}

void DialList::showRows()
{
    for (std::size_t index = 1; index < m_rows.size(); ++index)
        m_rows[index].whole->setVisible(!m_rows[index - 1].field->currentText().isEmpty()
                                        || !m_rows[index].field->currentText().isEmpty());
}

} // namespace sandtable
