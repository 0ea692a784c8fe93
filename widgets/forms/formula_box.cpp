#include "widgets/forms/formula_box.h"

#include "widgets/common/inputs.h"
#include "widgets/look/theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStringListModel>

namespace sandtable {
namespace {

constexpr int mostLinesShown = 14;
// Above and below the text together, with the frame.
constexpr int formulaPadding = 8;

} // namespace

FormulaBox::FormulaBox(std::function<QStringList()> words)
    : m_words(std::move(words))
{
    setProperty("role", "formula");
    setTabChangesFocus(true);
    setUndoRedoEnabled(false);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(2);
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        fit();
        if (!m_isShowing)
            emit typed(toPlainText());
    });
}

void FormulaBox::showText(const QString& text, const QString& placeholder)
{
    const QScopedValueRollback showing(m_isShowing, true);
    if (placeholder != placeholderText()) {
        setPlaceholderText(placeholder);
        fit();
    }
    if (text == toPlainText())
        return;
    const auto size = static_cast<int>(text.size());
    const int place = textCursor().atEnd() ? size : std::min(textCursor().position(), size);
    setPlainText(text);
    QTextCursor caret = textCursor();
    caret.setPosition(place);
    setTextCursor(caret);
}

QSize FormulaBox::sizeHint() const
{
    return {40, std::min(m_lines, mostLinesShown) * (fontMetrics().lineSpacing() + 1) + formulaPadding - 1};
}

void FormulaBox::fit()
{
    // The box's own layout is lazy, and knows nothing of the placeholder.
    QTextDocument trial;
    trial.setDefaultFont(font());
    trial.setDocumentMargin(document()->documentMargin());
    trial.setDefaultTextOption(document()->defaultTextOption());
    trial.setPlainText(document()->isEmpty() ? placeholderText() : toPlainText());
    trial.setTextWidth(viewport()->width());
    const int lines =
        std::max(1, qRound((trial.size().height() - 2 * trial.documentMargin()) / fontMetrics().lineSpacing()));
    if (std::exchange(m_lines, lines) == lines)
        return;
    setVerticalScrollBarPolicy(lines > mostLinesShown ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    updateGeometry();
}

bool FormulaBox::event(QEvent* event)
{
    return declinesHistoryKey(*event) || QPlainTextEdit::event(event);
}

void FormulaBox::keyPressEvent(QKeyEvent* event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool isOffering = m_completer != nullptr && m_completer->popup()->isVisible();
    if (isOffering && isEnter && !m_completer->popup()->currentIndex().isValid()) {
        m_completer->popup()->hide();
    } else if (isOffering && (isEnter || event->key() == Qt::Key_Escape || event->key() == Qt::Key_Tab)) {
        event->ignore();
        return;
    }
    if (isEnter && breaksLine(*event)) {
        insertPlainText("\n");
    } else if (isEnter) {
        emit finished();
        // A dialog may want Ctrl+Enter.
        event->ignore();
    } else if (event->key() == Qt::Key_Down && !isOffering && !textCursor().movePosition(QTextCursor::Down)) {
        emit wentBelow();
    } else {
        const QString before = toPlainText();
        QPlainTextEdit::keyPressEvent(event);
        if (toPlainText() != before)
            offerWords();
    }
}

bool FormulaBox::breaksLine(const QKeyEvent& enter) const
{
    // No formula ends on a sign, so there must be more to come.
    static const QRegularExpression endsOnSign(R"([-+*/%^<>=&|?:,(]\s*$)");
    return enter.modifiers().testFlag(Qt::ShiftModifier)
        || (!enter.modifiers().testFlag(Qt::ControlModifier)
            && toPlainText().left(textCursor().position()).contains(endsOnSign));
}

QString FormulaBox::nameAtCaret() const
{
    static const QRegularExpression lastName(R"((?<![\w.])[A-Za-z_][\w.]+\z)");
    return lastName.match(toPlainText().left(textCursor().position())).captured();
}

void FormulaBox::offerWords()
{
    const QString name = nameAtCaret();
    const QStringList words = name.isEmpty() ? QStringList() : m_words().filter(name, Qt::CaseInsensitive);
    if (words.isEmpty() || words == QStringList{name}) {
        if (m_completer != nullptr)
            m_completer->popup()->hide();
        return;
    }
    if (m_completer == nullptr) {
        m_completer = new QCompleter(QStringList(), this);
        m_completer->setWidget(this);
        connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &FormulaBox::complete);
    }
    static_cast<QStringListModel*>(m_completer->model())->setStringList(words);
    QAbstractItemView& list = *m_completer->popup();
    // It belongs to no window, and so has none of the window's style.
    list.setStyleSheet(QString("QListView { border: 1px solid %1; }").arg(themeColors().muted.name()));
    QRect at = cursorRect();
    at.setWidth(list.sizeHintForColumn(0) + 2 * list.verticalScrollBar()->sizeHint().width());
    m_completer->complete(at);
}

void FormulaBox::complete(const QString& word)
{
    QTextCursor name = textCursor();
    name.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, static_cast<int>(nameAtCaret().size()));
    name.insertText(word);
}

void FormulaBox::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    fit();
    if (m_lines <= mostLinesShown)
        verticalScrollBar()->setValue(0);
}

void FormulaBox::wheelEvent(QWheelEvent* event)
{
    if (m_lines > mostLinesShown)
        QPlainTextEdit::wheelEvent(event);
    else
        event->ignore();
}

void FormulaBox::contextMenuEvent(QContextMenuEvent* event)
{
    // It goes on from the viewport to the box itself, where the row gives the menu.
    event->ignore();
}

} // namespace sandtable
