#pragma once

#include "app/gui/encounter_files.h"
#include "app/gui/main_window.h"
#include "app/gui/opener.h"
#include "widgets/battle/view/battle_view.h"
#include "widgets/common/note_list.h"
#include "widgets/editor/map_view.h"
#include "widgets/forms/field_row.h"

#include <QLabel>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>

#include <functional>
#include <memory>

namespace sandtable::test {

/// Points settings and application data at a new, empty folder for as long as it lives.
class FreshProfile {
public:
    FreshProfile();
    QString path(const QString& name) const { return m_folder.filePath(name); }

private:
    QTemporaryDir m_folder;
};

/// The real window, shown, with ways to work it as a user would.
class Desk {
public:
    /// Starts on the first sample, paused and silent, in a profile of its own unless one is given.
    explicit Desk(std::shared_ptr<FreshProfile> shared = std::make_shared<FreshProfile>());

    std::shared_ptr<FreshProfile> profile;
    Workbench workbench;
    MainWindow window{workbench};
    /// The first tab's.
    Workspace& workspace;

    /// The encounter that was last in front.
    EncounterTab& tab() const { return *window.opener().lastEncounter(); }

    /// Writes a file in the profile's folder and returns its path.
    QString write(const QString& name, const QByteArray& bytes) const;
    /// These put it in place of what the tab holds, with no questions.
    QString open(const QByteArray& encounter);
    Diagnostics load(const QString& path) const;
    void loadFirstSample() const;
    /// Waits for the battle to be played in the background.
    void settle() const;

    template <typename Widget>
    Widget& find(const QString& name = {}) const
    {
        for (const QWidget* place :
             std::initializer_list<const QWidget*>{&window.tabs().current(), window.menuWidget(), &window})
            if (auto* widget = name.isEmpty() ? place->findChild<Widget*>() : place->findChild<Widget*>(name))
                return *widget;
        qFatal("The window has nothing named \"%s\"", qPrintable(name));
    }

    BattleView& board() const { return find<BattleView>(); }
    MapView& map() const { return find<MapView>(); }
    const Encounter& encounter() const { return tab().workspace().document.encounter(); }
    /// A unit as the document has it.
    UnitSpec spec(const std::string& id) const;
    FieldRow& row(const QString& formName, const QString& key) const;
    /// The row, with the focus, and out of any fold that hid it.
    FieldRow& revealed(const QString& formName, const QString& key) const;
    const World& world() const { return tab().workspace().playback.battle()->world(); }
    UnitId unit(const std::string& id) const { return *world().scenario().findUnit(id); }
    QString text(const QString& labelName) const;
    /// Each row of a NoteList on a line.
    QString notes(const QString& listName) const;

    /// Clicks the visible button that stands for an action.
    void press(const QString& actionName) const;
    /// Gives the window the keyboard, if no other has it.
    void activate() const;
    /// Sends a key to whatever has the focus.
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    void type(const QString& text) const;
    void showTab(const QString& tabsName, const QString& title) const;
    /// Clicks an action in the menu that holds it.
    void choose(const QString& actionName) const;
    /// Types over a field of a form, without pressing Enter.
    void fillIn(const QString& formName, const QString& key, const QString& text) const;
    /// Waits until a person is to act, or the battle is over.
    void awaitMyTurn() const;
    void seekToFirstKnockOut();
};

void clickEntry(QMenu& menu, const QString& text);
/// Right-clicks there, and gives the menu that opens.
QMenu& menuAt(QWidget& widget, QPoint point);
QPoint pointOn(const BoardView& view, Tile tile);
void click(BoardView& view, Tile tile, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
void hover(QWidget& widget, QPoint point, Qt::MouseButtons held = {});
void hover(BoardView& view, Tile tile);
void drag(BoardView& view, Tile from, Tile to, Qt::KeyboardModifiers modifiers = {});
void clickRow(QAbstractItemView& list, int row, int column = 0);
QImage pictureOf(BoardView& view, Tile tile);
QByteArray contentsOf(const QString& path);

/// Answers the modal dialogs that open during its life, in order, and notes what message boxes said.
class Dialogs {
public:
    using Answer = std::function<void(QWidget&)>;

    explicit Dialogs(std::vector<Answer> answers);
    bool allAnswered() const { return m_next == m_answers.size(); }
    const QString& said() const { return m_said; }

    static Answer file(const QString& path);
    /// Clicks the button whose text this is, without its mnemonic.
    static Answer button(const QString& text);

private:
    void poll();

    std::vector<Answer> m_answers;
    std::size_t m_next = 0;
    QString m_said;
    QTimer m_timer;
};

} // namespace sandtable::test
