#pragma once

#include "core/dialogue/story_search.h"
#include "widgets/common/controls.h"
#include "widgets/common/note_list.h"
#include "widgets/models/workspace.h"

#include <QDialog>

namespace sandtable {

class PassageView;

/// The selected unit's story without a battle: a conversation to try, and the paths that end in hostility and peace.
class StoryWindow : public QDialog {
    Q_OBJECT

public:
    StoryWindow(Workspace& workspace, QWidget& window);

    bool isBusy() const { return m_isSearching || m_isTrying || m_workspace.document.isCheckPending(); }

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// The selected unit if it has a story, else the first that has.
    const UnitSpec* teller() const;
    int storySeed() const { return storySeedOf(m_workspace.branches.seed()); }
    QWidget* makeTryOut();
    QWidget* makePaths();

    void follow();
    void showWhyThereIsNoStory(const UnitSpec* unit);
    void search();
    void sortEndings(const StorySurvey& survey);
    void listPaths();
    void choose(int number);
    void tryOut(std::vector<int> choices);
    void showTried();
    void giveToHero(const std::vector<int>& choices);

    Workspace& m_workspace;
    QLabel* m_title = makeLabel({}, "headline", "storyTitle");
    QLabel* m_extent = makeWrappingLabel({}, "muted");
    PassageView* m_passage;
    QPushButton* m_adopt =
        makePlainButton("adoptTried", tr("Give to the &Hero"), tr("Make the answers so far the AI hero's list"));
    NoteList* m_hostile = new NoteList("hostilePaths", tr("Paths that end in hostility"));
    NoteList* m_peaceful = new NoteList("peacefulPaths", tr("Paths that end in peace"));
    std::shared_ptr<const Dialogue> m_dialogue;
    int m_seed = 0;
    /// These point into the dialogue.
    const Exchange* m_tried = nullptr;
    std::vector<const Exchange*> m_hostileEnds;
    std::vector<const Exchange*> m_peacefulEnds;
    /// The choices that were tried, which outlast a reload.
    std::vector<int> m_choices{beginStory};
    bool m_isSearching = false;
    bool m_isTrying = false;
    BackgroundJob m_searchJob;
    BackgroundJob m_tryJob;
};

} // namespace sandtable
