#include "widgets/lab/dial_list.h"

#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/forms/sentences.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QStyle>

namespace sandtable {
namespace {

// In the list, so that a caption can be searched too. Only the path stays in the box.
constexpr QStringView beforeCaption = u"  —  ";

} // namespace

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
            row.path->clearEditText();
    });
    showRows();
}

void DialList::addRow()
{
    Row& row = m_rows.emplace_back(Row{new QWidget, new ChoiceBox, {}, makeLabel({}, "muted", "dialCaption")});
    row.path->setEditable(true);
    row.path->setInsertPolicy(QComboBox::NoInsert);
    row.path->completer()->setCompletionMode(QCompleter::PopupCompletion);
    row.path->completer()->setFilterMode(Qt::MatchContains);
    row.path->lineEdit()->setPlaceholderText(m_rows.size() == 1 ? tr("The field to vary")
                                                                : tr("Another field, if you like"));
    row.path->setAccessibleName(tr("Field %1").arg(m_rows.size()));
    QBoxLayout* line = makeRow(nullptr, {QMargins(), 4}, {{row.path, 1}});
    makeColumn(row.whole, noGaps, {line, row.caption});
    row.caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row.caption->setIndent(6);
    row.caption->hide();
    for (const QString& word : QStringList{tr("from"), tr("to"), tr("by")}.first(m_use == Use::Sweep ? 3 : 2)) {
        QLineEdit* number = row.numbers.emplace_back(new QLineEdit);
        number->setFixedWidth(56);
        number->setAccessibleName(word);
        line->addWidget(makeLabel(word, "muted"));
        line->addWidget(number);
    }
    layout()->addWidget(row.whole);
    connect(row.path, &QComboBox::editTextChanged, this, [this, index = m_rows.size() - 1](const QString& text) {
        if (text.contains(beforeCaption)) {
            m_rows[index].path->setEditText(text.left(text.indexOf(beforeCaption)));
            return;
        }
        suggestRange(m_rows[index]);
        showCaption(m_rows[index]);
        showRows();
    });
}

void DialList::lead(const QString& path)
{
    m_rows.front().path->setEditText(path);
    suggestRange(m_rows.front());
}

Result<std::vector<Dial>> DialList::dials() const
{
    std::vector<Dial> all;
    for (const Row& row : m_rows) {
        if (row.path->currentText().trimmed().isEmpty())
            continue;
        QStringList numbers;
        for (const QLineEdit* number : row.numbers) {
            const std::optional<Value> typed = fromTyped({.kind = FieldKind::Number}, number->text());
            numbers << (typed ? toQt(toText(*typed)) : QString("?"));
        }
        Result<Dial> dial =
            parseDial(m_document.encounter(), (row.path->currentText() + '=' + numbers.join(':')).toStdString());
        if (!dial)
            return failure(
                (row.path->currentText() + ": "
                 + (numbers.contains("?") && dialFor(m_document.encounter(), row.path->currentText().toStdString())
                        ? tr("type a number in each box")
                        : toQt(dial.error().message)))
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
    QStringList paths{QString()};
    for (const std::string& path : pathsWorthVarying(m_document.encounter())) {
        const QString caption = captionOfPath(m_document.encounter(), path);
        paths << (caption.isEmpty() ? toQt(path) : toQt(path) + beforeCaption.toString() + caption);
    }
    for (const Row& row : m_rows) {
        const QSignalBlocker blocker(row.path);
        const QString typed = row.path->currentText();
        row.path->clear();
        row.path->addItems(paths);
        row.path->setEditText(typed);
        row.path->view()->setTextElideMode(Qt::ElideRight);
        const int widest =
            row.path->view()->sizeHintForColumn(0) + 2 * style()->pixelMetric(QStyle::PM_ScrollBarExtent);
        row.path->view()->setMinimumWidth(std::min(widest, window()->width() * 2 / 3));
        showCaption(row);
    }
}

void DialList::suggestRange(const Row& row)
{
    const Result<Dial> dial = dialFor(m_document.encounter(), row.path->currentText().toStdString());
    for (std::size_t index = 0; index < row.numbers.size(); ++index)
        row.numbers[index]->setText(dial ? toTyped(std::array{dial->from, dial->to, dial->step}[index]) : QString());
}

void DialList::showCaption(const Row& row)
{
    row.caption->setText(captionOfPath(m_document.encounter(), row.path->currentText().toStdString()));
    row.caption->setVisible(!row.caption->text().isEmpty());
}

void DialList::showRows()
{
    for (std::size_t index = 1; index < m_rows.size(); ++index)
        m_rows[index].whole->setVisible(!m_rows[index - 1].path->currentText().isEmpty()
                                        || !m_rows[index].path->currentText().isEmpty());
}

} // namespace sandtable
