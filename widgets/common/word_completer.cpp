#include "widgets/common/word_completer.h"

#include <QAbstractItemView>
#include <QLineEdit>
#include <QRegularExpression>
#include <QStringListModel>

namespace sandtable {

WordCompleter::WordCompleter(QLineEdit& edit, std::function<QStringList()> words)
    : QCompleter(&edit)
    , m_edit(edit)
{
    auto* model = new QStringListModel(this);
    setModel(model);
    setFilterMode(Qt::MatchContains);
    setCaseSensitivity(Qt::CaseInsensitive);
    edit.setCompleter(this);
    connect(&edit, &QLineEdit::textEdited, this, [model, words = std::move(words)] {
        if (const QStringList now = words(); now != model->stringList())
            model->setStringList(now);
    });
    // The edit has put the text in by now, but as if nobody had typed it.
    connect(
        this, qOverload<const QString&>(&QCompleter::activated), this,
        [this](const QString& text) {
            m_edit.setText(text);
            m_edit.setCursorPosition(static_cast<int>(text.size() - m_after.size()));
            emit m_edit.textEdited(text);
        },
        Qt::QueuedConnection);
}

QStringList WordCompleter::splitPath(const QString& text) const
{
    static const QRegularExpression lastName(R"((?<![\w.])[A-Za-z_][\w.]+$)");
    const QRegularExpressionMatch name = lastName.match(text.left(m_edit.cursorPosition()));
    if (!name.hasMatch())
        return {"no name has a space"};
    m_before = text.left(name.capturedStart());
    m_after = text.mid(name.capturedEnd());
    return {name.captured()};
}

QString WordCompleter::pathFromIndex(const QModelIndex& index) const
{
    return m_before + index.data().toString() + m_after;
}

} // namespace sandtable
