#include "widgets/help/manual_window.h"

#include "widgets/common/controls.h"
#include "widgets/common/word_search.h"
#include "widgets/help/lookup_window.h"
#include "widgets/help/manual.h"
#include "widgets/help/manual_view.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QSplitter>
#include <QTreeWidget>

namespace sandtable {
namespace {

constexpr int topicRole = Qt::UserRole;

QTreeWidgetItem* makeTopicRow(const QString& text, const QString& topic)
{
    auto* row = new QTreeWidgetItem({text});
    row->setData(0, topicRole, topic);
    row->setToolTip(0, plainTooltip(text));
    return row;
}

} // namespace

ManualWindow::ManualWindow(QWidget& owner)
    : QDialog(&owner)
    , m_view(new ManualView)
    , m_search(new QLineEdit)
    , m_list(new QTreeWidget)
    , m_back(addNewAction(this, {"manualBack", tr("Back"), tr("Go back"), "back", tr("Alt+Left")},
                          [this] { m_view->go(-1); }))
    , m_forward(addNewAction(this, {"manualForward", tr("Forward"), tr("Go forward"), "forward", tr("Alt+Right")},
                             [this] { m_view->go(1); }))
{
    setObjectName("manualWindow");
    setWindowFlag(Qt::WindowMaximizeButtonHint);
    m_search->setObjectName("manualSearch");
    m_search->setAccessibleName(tr("Search the manual"));
    m_search->setPlaceholderText(tr("Search the manual"));
    m_search->setClearButtonEnabled(true);
    m_search->installEventFilter(this);
    m_list->setObjectName("manualContents");
    m_list->setAccessibleName(tr("Contents"));
    m_list->setHeaderHidden(true);
    m_list->setIndentation(14);
    addNewAction(this, {"searchManual", tr("Search"), tr("Search every page"), {}, QKeySequence::Find}, [this] {
        m_search->setFocus();
        m_search->selectAll();
    });

    auto* side = new QWidget;
    makeColumn(side, noGaps,
               {makeRow(nullptr, {QMargins(4, 4, 4, 4), 2}, {makeButton(m_back), makeButton(m_forward), {m_search, 1}}),
                {m_list, 1}});
    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->addWidget(side);
    halves->addWidget(m_view);
    halves->setStretchFactor(1, 1);
    makeRow(this, noGaps, {halves});
    resizeWithinScreen(*this, {1040, 740});
    halves->setSizes({230, width() - 230});
    listContents();
    m_search->setFocus();

    const auto open = [this](const QTreeWidgetItem* row) {
        if (row != nullptr && !row->isDisabled())
            m_view->visit(row->data(0, topicRole).toString());
    };
    connect(m_list, &QTreeWidget::itemClicked, this, open);
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, [this, open] { open(m_list->selectedItems().value(0)); });
    connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::refreshList);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        if (QTreeWidgetItem* best = m_list->topLevelItem(0); m_list->selectedItems().isEmpty() && !best->isDisabled())
            m_list->setCurrentItem(best);
    });
    connect(m_view, &ManualView::visited, this, &ManualWindow::followView);
}

void ManualWindow::showTopic(const QString& topic)
{
    m_search->clear();
    show();
    raise();
    activateWindow();
    m_view->visit(isInManual(topic.section('#', 0, 0)) ? topic : manualPages().front().file);
}

void ManualWindow::listContents()
{
    for (const ManualPage& page : manualPages()) {
        QTreeWidgetItem* row = makeTopicRow(page.title, page.file);
        for (std::size_t index = 1; index < page.sections.size(); ++index)
            row->addChild(makeTopicRow(page.sections[index].heading, page.file + '#' + page.sections[index].anchor));
        m_list->addTopLevelItem(row);
    }
}

void ManualWindow::listHits(const QStringList& words)
{
    for (const ManualHit& hit : searchManual(words))
        m_list->addTopLevelItem(makeTopicRow(
            hit.heading == hit.pageTitle ? hit.heading : tr("%1 – %2").arg(hit.heading, hit.pageTitle), hit.topic));
    if (m_list->topLevelItemCount() == 0)
        (new QTreeWidgetItem(m_list, {tr("No section has all of those words.")}))->setDisabled(true);
}

void ManualWindow::refreshList()
{
    const QStringList words = searchWords(m_search->text());
    const QSignalBlocker blocker(m_list);
    m_list->clear();
    m_list->setRootIsDecorated(words.isEmpty());
    m_view->highlight(words);
    if (!words.isEmpty()) {
        listHits(words);
        return;
    }
    listContents();
    followView();
}

void ManualWindow::followView()
{
    const QString& topic = m_view->topic();
    const QString path = topic.section('#', 0, 0);
    const ManualPage* page = findManualPage(path);
    setWindowTitle(tr("%1 – Sandtable Manual").arg(page != nullptr ? page->title : path.section('/', -1)));
    m_back->setEnabled(m_view->canGo(-1));
    m_forward->setEnabled(m_view->canGo(1));
    const QSignalBlocker blocker(m_list);
    QTreeWidgetItem* nearest = nullptr;
    for (QTreeWidgetItemIterator row(m_list); *row != nullptr; ++row) {
        const QString own = (*row)->data(0, topicRole).toString();
        (*row)->setExpanded(own == path);
        if (own == topic || own == path)
            nearest = *row;
    }
    m_list->setCurrentItem(nearest);
    if (nearest != nullptr)
        m_list->scrollToItem(nearest);
}

bool ManualWindow::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Up || key == Qt::Key_Down)
        QCoreApplication::sendEvent(m_list, event);
    else if (key == Qt::Key_PageUp || key == Qt::Key_PageDown)
        QCoreApplication::sendEvent(m_view, event);
    else
        return QDialog::eventFilter(watched, event);
    return true;
}

} // namespace sandtable
