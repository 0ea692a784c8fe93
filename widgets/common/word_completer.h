#pragma once

#include <QCompleter>

#include <functional>

class QLineEdit;

namespace sandtable {

/// Completes the name at the cursor of a line edit, from any part of it, and leaves the rest of the text alone.
class WordCompleter : public QCompleter {
public:
    /// The edit takes it. The words are asked for afresh as each name is begun.
    WordCompleter(QLineEdit& edit, std::function<QStringList()> words);

    QStringList splitPath(const QString& text) const override;
    QString pathFromIndex(const QModelIndex& index) const override;

private:
    QLineEdit& m_edit;
    /// Round the name that was last typed.
    mutable QString m_before;
    mutable QString m_after;
};

} // namespace sandtable
