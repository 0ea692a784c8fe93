#pragma once

#include "widgets/models/workspace.h"

#include <QCheckBox>
#include <QFrame>
#include <QWidget>

namespace sandtable {

/// Asks before a knock, over the dimmed window. It goes once it is answered, or when the battle moves on.
class KnockPrompt : public QWidget {
    Q_OBJECT

public:
    /// A person's unit must be able to knock.
    KnockPrompt(Workspace& workspace, QWidget& window);

signals:
    /// One of its two buttons.
    void clicked();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLayout* makeCards(std::span<const UnitId> cards) const;
    void dismiss();
    void knock();

    Workspace& m_workspace;
    QFrame* m_card = new QFrame;
    QCheckBox* m_neverAgain = new QCheckBox(tr("Do not ask again"));
    QList<QWidget*> m_controls;
};

} // namespace sandtable
