#pragma once

#include <QByteArray>
#include <QObject>

class QDockWidget;
class QMainWindow;
class QMenu;

namespace sandtable {

/// The docks round the battle: where they go, the ready-made layouts, and maximising one.
class Panes : public QObject {
    Q_OBJECT

public:
    enum class Layout : std::uint8_t { Standard, Designing, Testing, Tuning };

    struct Contents {
        QWidget* edit;
        QWidget* decision;
        QWidget* sight;
        QWidget* bottom;
    };

    Panes(QMainWindow& window, const Contents& contents);

    void fillMenu(QMenu& menu);
    void arrange(Layout layout);
    void leaveMaximised();

    /// False when nothing was remembered.
    bool restore();
    /// Makes the bottom pane at least that percentage of the window's height.
    void raiseBottom(int percent);
    void remember();

signals:
    void arranged(sandtable::Panes::Layout layout);

private:
    QDockWidget* addDock(const char* name, const QString& title, QWidget* content);
    void toggleMaximised();

    QMainWindow& m_window;
    QList<QDockWidget*> m_docks;
    QDockWidget* m_edit;
    QDockWidget* m_decision;
    QDockWidget* m_sight;
    QDockWidget* m_bottom;
    /// Empty unless a pane is maximised.
    QByteArray m_beforeMaximising;
};

} // namespace sandtable
