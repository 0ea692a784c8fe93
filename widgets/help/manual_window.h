#pragma once

#include <QDialog>

class QLineEdit;
class QTreeWidget;

namespace sandtable {

class ManualView;

/// The manual, beside a list of its pages or of what a search has found.
class ManualWindow : public QDialog {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget& owner);

    ManualView& view() const { return *m_view; }
    /// Shows the window too. A heading that the page lacks leads to its top, and a page that is lacking to the first.
    void showTopic(const QString& topic);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void listContents();
    void listHits(const QStringList& words);
    void refreshList();
    void followView();

    ManualView* m_view;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    QAction* m_back;
    QAction* m_forward;
};

} // namespace sandtable
