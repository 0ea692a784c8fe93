#pragma once

#include <QListWidget>

namespace sandtable {

/// Types as pictures with their whole names, in as many columns as fit, under headings.
class TypeList : public QListWidget {
    Q_OBJECT

public:
    TypeList();

    /// With a fold, it has an arrow and can be clicked.
    QListWidgetItem* addHeading(const QString& text, std::optional<bool> isFolded = {});
    QListWidgetItem* addType(const QString& name, const QIcon& icon);
    /// Null for one that is not listed.
    QListWidgetItem* itemOf(const QString& name) const;
    static bool isType(const QListWidgetItem* item);
    /// What it takes to show every row at the present width.
    int wantedHeight();

signals:
    void foldClicked();
    /// After the name was typed over in place.
    void renamed(const QString& from, const QString& to);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Delegate;
};

} // namespace sandtable
