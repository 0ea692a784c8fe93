#pragma once

#include <QWidget>

class QToolButton;

namespace sandtable {

class FieldRow;

/// Some rows of a form under a heading that folds them away. Those that the game has no use for wait behind a link.
class FieldGroupBox : public QWidget {
    Q_OBJECT

public:
    /// The fold is remembered under the form's name. With no title there is no heading.
    FieldGroupBox(const QString& formName, const QString& title);

    void add(FieldRow* row);
    /// A link after the rows.
    void offer(QAction* action);
    /// With any text, only the rows that match it are shown, folded or tucked as they may be.
    void setFilter(const QString& wanted);
    void refresh();
    /// Opens whatever hides it.
    void reveal(const FieldRow& row);

protected:
    void showEvent(QShowEvent* event) override;

private:
    bool matches(const FieldRow& row) const;
    void setFolded(bool isFolded);
    void toggle();

    QString m_title;
    QString m_settingsKey;
    QString m_wanted;
    bool m_isFolded = false;
    /// Whether any row is there without being asked for.
    bool m_isInUse = false;
    QWidget* m_heading = new QWidget;
    QToolButton* m_fold;
    /// Checked while the tucked rows are shown.
    QToolButton* m_more;
    std::vector<FieldRow*> m_rows;
    std::vector<QWidget*> m_offers;
};

} // namespace sandtable
