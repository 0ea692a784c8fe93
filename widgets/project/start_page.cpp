#include "widgets/project/start_page.h"

#include "widgets/common/controls.h"
#include "widgets/common/note_list.h"
#include "widgets/editor/new_dialog.h"
#include "widgets/models/document/document_file.h"
#include "widgets/project/sample_gallery.h"

#include <QDir>
#include <QMenu>

namespace sandtable {
namespace {

QLabel* makeStartHeading(const QString& text)
{
    QLabel* heading = makeLabel(text, "section");
    heading->setContentsMargins(8, 10, 0, 0);
    return heading;
}

} // namespace

StartPage::StartPage(const QList<QAction*>& ways)
    : m_gallery(new SampleGallery)
    , m_recentHeading(makeStartHeading(tr("Recent")))
    , m_recent(new NoteList("recentFiles", tr("Recent projects and files")))
{
    setObjectName("startPage");
    setProperty("helpTopic", "guide.md");
    auto* side = new QWidget;
    side->setFixedWidth(250);
    QLabel* title = makeLabel("Sandtable", "title");
    title->setContentsMargins(6, 0, 0, 0);
    QBoxLayout* column = makeColumn(side, {QMargins(), 5}, {title});
    for (QAction* way : ways) {
        QPushButton* button = makePlainButton("", ' ' + way->iconText(), way->toolTip());
        button->setObjectName(way->objectName() + "Button");
        button->setIcon(way->icon());
        connect(button, &QPushButton::clicked, way, &QAction::trigger);
        column->addWidget(button);
    }
    // After the other ways to start something new.
    column->insertWidget(3, makeRulebookButton());
    m_recent->setMinimumHeight(1);
    m_recent->viewport()->setCursor(Qt::PointingHandCursor);
    column->addWidget(m_recentHeading);
    column->addWidget(m_recent, 100);
    column->addStretch(1);
    QBoxLayout* rest = makeColumn(nullptr, {QMargins(), 5}, {makeStartHeading(tr("Samples")), {m_gallery, 1}});
    makeRow(this, {QMargins(20, 12, 8, 0), 20}, {side, {rest, 1}});
    connect(m_recent, &NoteList::chosen, this,
            [this](std::size_t row) { emit openRequested(m_recentPaths.value(static_cast<qsizetype>(row))); });
}

QWidget* StartPage::makeRulebookButton()
{
    QPushButton* button = makePlainButton("fromRulebook", ' ' + tr("New from a Rulebook"),
                                          tr("Start an encounter on a copy of a rulebook that comes with Sandtable"));
    button->setIcon(themedIcon("book"));
    auto* menu = new QMenu(button);
    menu->setToolTipsVisible(true);
    std::size_t index = 0;
    for (const RulebookOffer& offer : shippedRulebookOffers())
        addNewAction(menu, {"", plainCaption(offer.title) + "…", gistOf(offer.book)},
                     [this, chosen = index++] { emit rulebookChosen(chosen); });
    button->setMenu(menu);
    return button;
}

void StartPage::showEvent(QShowEvent* /*event*/)
{
    m_recentPaths = DocumentFile::recentPaths();
    m_recentPaths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    std::vector<Note> notes;
    for (const QString& path : m_recentPaths) {
        const QFileInfo file(path);
        notes.push_back(
            {.icon = themedIcon(file.isDir() ? "open" : "samples", &ThemeColors::accent),
             .title = file.fileName(),
             .detail = fontMetrics().elidedText(QDir::toNativeSeparators(file.path()), Qt::ElideLeft, 190)});
    }
    m_recent->setNotes(std::move(notes));
    m_recent->setVisible(!m_recentPaths.isEmpty());
    m_recentHeading->setVisible(!m_recentPaths.isEmpty());
}

} // namespace sandtable
