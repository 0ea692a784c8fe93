#pragma once

#include "widgets/models/workspace.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStringList>
#include <QWidget>

namespace sandtable {

/// A command line on the battle at the cursor. Up and Down recall lines, and Tab completes a word.
class ConsolePanel : public QWidget {
    Q_OBJECT

public:
    explicit ConsolePanel(Workspace& workspace);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void run();
    void carryOut(const QString& line);
    void recall(int by);
    void complete();
    void print(const QString& text, const QColor& color = {});

    Workspace& m_workspace;
    QPlainTextEdit* m_output = new QPlainTextEdit;
    QLineEdit* m_input = new QLineEdit;
    QStringList m_history;
    /// The history's size while a new line is being typed.
    qsizetype m_recalled = 0;
    BackgroundJob m_storyJob;
};

} // namespace sandtable
