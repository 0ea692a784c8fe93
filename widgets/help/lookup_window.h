#pragma once

#include <QDialog>

class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace sandtable {

/// As large as that, or as the screen allows.
void resizeWithinScreen(QWidget& window, QSize wanted);

/// A list under a search box, which narrows it as you type. Up and Down there move through the list.
class LookupWindow : public QDialog {
    Q_OBJECT

public:
    LookupWindow(QWidget& owner, const char* name, const QString& title, int columns);

    QTreeWidget& list() const { return *m_list; }

protected:
    /// A heading for the rows that are added to it. Its words count as theirs in a search.
    QTreeWidgetItem* addGroup(const QString& title);
    /// Hides the rows that lack a word of the search.
    virtual void narrow();
    QStringList words() const;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLineEdit* m_search;
    QTreeWidget* m_list;
    QWidget* m_nothing;
};

} // namespace sandtable
