#pragma once

#include <QMenu>

class QMainWindow;

namespace sandtable {

/// The manual, the legend, the keys, the list of commands and About. It also answers F1 in the window's dialogs.
class HelpMenu : public QMenu {
    Q_OBJECT

public:
    explicit HelpMenu(QMainWindow& window);

public slots:
    /// A page of docs/ with any heading, as in "editing.md#forms".
    void showManual(const QString& topic);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showManualInContext();
    /// In place of any that is open, since the menus that it tells of may have changed.
    template <typename Window>
    void showAfresh();
    void findCommand();
    void showAbout();

    QMainWindow& m_window;
};

} // namespace sandtable
