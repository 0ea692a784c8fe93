#pragma once

#include <QPlainTextEdit>

#include <functional>

class QCompleter;

namespace sandtable {

/// Text of any number of lines, in a box that grows to show them. It completes the name at the caret, from any part of
/// it, and leaves undo to the document.
class FormulaBox : public QPlainTextEdit {
    Q_OBJECT

public:
    /// The words are asked for afresh as a name is typed.
    explicit FormulaBox(std::function<QStringList()> words);

    /// Changes the text without counting as typing. The caret keeps its place, or stays at the end.
    void showText(const QString& text, const QString& placeholder);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    void typed(const QString& text);
    /// By Enter.
    void finished();
    /// By Down on the last line.
    void wentBelow();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    QString nameAtCaret() const;
    bool breaksLine(const QKeyEvent& enter) const;
    void offerWords();
    void complete(const QString& word);
    void fit();

    std::function<QStringList()> m_words;
    /// Null until there is something to offer.
    QCompleter* m_completer = nullptr;
    int m_lines = 1;
    bool m_isShowing = false;
};

} // namespace sandtable
