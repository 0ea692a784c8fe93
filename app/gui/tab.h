#pragma once

#include <QMainWindow>
#include <QUndoStack>

namespace sandtable {

/// What one of the window's tabs shows. It is a main window only so as to have docks and tool bars of its own.
class Tab : public QMainWindow {
    Q_OBJECT

public:
    /// What it adds to the window while it is in front.
    struct Offers {
        /// Null for none.
        QMenu* editMenu = nullptr;
        QList<QMenu*> laterMenus = {};
        QList<QAction*> fileActions = {};
        QList<QAction*> viewActions = {};
        /// For the corner beside the menus; null for none.
        QWidget* badge = nullptr;
    };

    Tab() { setWindowFlags(Qt::Widget); }

    const Offers& offers() const { return m_offers; }
    virtual QString title() const = 0;
    /// Empty while it has no file.
    virtual QString path() const { return {}; }
    /// Null for a tab in which nothing is edited.
    virtual QUndoStack* history() const { return nullptr; }
    bool isModified() const { return history() != nullptr && !history()->isClean(); }
    /// Whether figures of its own are still to come.
    virtual bool isCounting() const { return false; }
    /// It asks its own questions. False if nothing was saved.
    virtual bool save() { return false; }
    /// Asks about work that a save would not keep. False if the user would rather go on.
    virtual bool confirmLosingTheRest() { return true; }
    /// The mode has changed. Between these two, the window may give the tab more room or less.
    virtual void leaveMode() { }
    virtual void enterMode() { }
    /// It is about to close, and the user has given up whatever is not saved.
    virtual void giveUp() { }

signals:
    /// Its title, its path or whether it is modified.
    void stateChanged();
    /// News for the status bar.
    void noticed(const QString& message);
    /// The same for an order that was not carried out. It is about a moment, so it does not stay.
    void refused(const QString& reason);

protected:
    void setOffers(Offers offers) { m_offers = std::move(offers); }

private:
    Offers m_offers;
};

} // namespace sandtable
