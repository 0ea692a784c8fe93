#include "app/gui/tabs.h"

#include "app/gui/questions.h"
#include "widgets/common/controls.h"
#include "widgets/common/typing.h"
#include "widgets/look/theme.h"
#include "widgets/models/project/open_documents.h"

#include <QDir>
#include <QMenu>

namespace sandtable {
namespace {

bool hasUnsavedFollowing(const Tab* tab)
{
    const QUndoStack* history = tab->history();
    for (int step = tab->isModified() ? history->index() : 0; step > 0 && step > history->cleanIndex(); --step)
        if (history->text(step - 1) == followingStepName())
            return true;
    return false;
}

} // namespace

Tabs::Tabs()
{
    m_bar->setObjectName("fileTabs");
    m_bar->setAccessibleName(tr("Open files"));
    m_bar->setExpanding(false);
    m_bar->setMovable(true);
    m_bar->setFocusPolicy(Qt::NoFocus);
    m_bar->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_bar, &QTabBar::currentChanged, this, [this](int index) {
        if (index < 0 || currentWidget() == m_tabs[index])
            return;
        finishTyping(*window());
        setCurrentWidget(m_tabs[index]);
        emit frontChanged();
    });
    connect(m_bar, &QTabBar::tabMoved, this, [this](int from, int to) { m_tabs.move(from, to); });
    connect(m_bar, &QWidget::customContextMenuRequested, this, &Tabs::offerMenu);
}

void Tabs::setHome(Tab* home)
{
    m_home = home;
    addWidget(home);
    goHome();
}

void Tabs::open(Tab* tab)
{
    if (!m_tabs.contains(tab))
        addBehind(tab);
    m_bar->setCurrentIndex(static_cast<int>(m_tabs.indexOf(tab)));
    if (tab != m_home && m_tabs.contains(m_home))
        remove(m_home);
}

void Tabs::addBehind(Tab* tab)
{
    if (tab != m_home) {
        addWidget(tab);
        connect(tab, &Tab::stateChanged, this, &Tabs::relabel);
        connect(tab, &Tab::noticed, this, &Tabs::noticed);
        connect(tab, &Tab::refused, this, &Tabs::refused);
    }
    m_tabs << tab;
    auto* button = new QToolButton;
    button->setObjectName("closeTabButton");
    button->setIcon(themedIcon("cross", &ThemeColors::muted));
    button->setIconSize({12, 12});
    button->setFocusPolicy(Qt::NoFocus);
    button->setToolTip(tr("Close this tab"));
    button->setAccessibleName(button->toolTip());
    connect(button, &QToolButton::clicked, this, [this, tab] { closeTabs({tab}); });
    m_bar->setTabButton(m_bar->addTab({}), QTabBar::RightSide, button);
    relabel();
}

void Tabs::turnBy(int places)
{
    m_bar->setCurrentIndex((m_bar->currentIndex() + m_bar->count() + places) % m_bar->count());
}

Tab* Tabs::tabOf(const QString& path) const
{
    const QString wanted = canonicalPath(path);
    const auto found =
        std::ranges::find_if(m_tabs, [&](const Tab* tab) { return canonicalPath(tab->path()) == wanted; });
    return found != m_tabs.end() && !wanted.isEmpty() ? *found : nullptr;
}

void Tabs::saveCurrent()
{
    if (!current().save())
        return;
    QList<Tab*> followers;
    std::ranges::copy_if(m_tabs, std::back_inserter(followers), hasUnsavedFollowing);
    const QString text =
        tr("Other tabs have followed a renaming: %1 of them. Their files keep the old name, and may not "
           "play, until they are saved too.");
    if (!followers.isEmpty()
        && ask(*this, QMessageBox::Question, text.arg(followers.size()), {tr("&Save Them"), tr("&Not Now")}) == 0)
        saveAll(followers);
}

bool Tabs::saveAll(const QList<Tab*>& tabs)
{
    finishTyping(*window());
    return std::ranges::all_of(tabs, [](Tab* tab) { return !tab->isModified() || tab->save(); });
}

bool Tabs::confirmLeaving(const QList<Tab*>& tabs)
{
    constexpr qsizetype mostNamed = 12;
    finishTyping(*window());
    QStringList modified;
    for (const Tab* tab : tabs)
        if (tab->isModified())
            modified << (std::ranges::count(m_tabs, tab->title(), &Tab::title) > 1 && !tab->path().isEmpty()
                             ? tr("%1 (%2)").arg(tab->title(), QFileInfo(tab->path()).fileName())
                             : tab->title());
    if (!modified.isEmpty()) {
        const bool isOne = modified.size() == 1;
        const QString text = isOne ? tr("Save the changes to \"%1\"?").arg(modified.front())
                                   : tr("Save the changes in %1 tabs?").arg(modified.size()) + "\n\n"
                + modified.mid(0, mostNamed).join('\n') + (modified.size() > mostNamed ? "\n…" : "");
        const qsizetype answer =
            ask(*this, QMessageBox::Warning, text,
                {isOne ? tr("&Save") : tr("&Save All"), isOne ? tr("&Discard") : tr("&Discard All"), tr("Cancel")});
        if (answer > 1 || (answer == 0 && !saveAll(tabs)))
            return false;
    }
    if (!std::ranges::all_of(tabs, &Tab::confirmLosingTheRest))
        return false;
    std::ranges::for_each(tabs, &Tab::giveUp);
    return true;
}

bool Tabs::closeTabs(QList<Tab*> tabs)
{
    if (!confirmLeaving(tabs))
        return false;
    if (tabs.size() == m_tabs.size()) {
        tabs.removeAll(m_home);
        goHome();
    }
    // The one in front goes last, so that none of the others is shown on the way.
    std::ranges::partition(tabs, [this](const Tab* tab) { return tab != currentWidget(); });
    for (Tab* tab : tabs)
        remove(tab);
    return true;
}

void Tabs::remove(Tab* tab)
{
    const auto index = static_cast<int>(m_tabs.indexOf(tab));
    if (index == m_bar->currentIndex())
        m_bar->setCurrentIndex(index > 0 ? index - 1 : 1);
    m_tabs.removeAt(index);
    m_bar->removeTab(index);
    if (tab != m_home)
        delete tab;
    relabel();
}

void Tabs::relabel()
{
    constexpr int widest = 190;
    for (int index = 0; index < m_tabs.size(); ++index) {
        const Tab& tab = *m_tabs[index];
        const QString title = fontMetrics().elidedText(tab.title(), Qt::ElideRight, widest);
        m_bar->setTabText(index, plainCaption(tab.isModified() ? title + " •" : title));
        m_bar->setTabToolTip(index, plainTooltip(QDir::toNativeSeparators(tab.path())));
        m_bar->tabButton(index, QTabBar::RightSide)->setEnabled(m_tabs != QList{m_home});
    }
    emit stateChanged();
}

void Tabs::offerMenu(QPoint point)
{
    Tab* tab = m_tabs.value(m_bar->tabAt(point));
    if (tab == nullptr)
        return;
    QList<Tab*> others = m_tabs;
    others.removeAll(tab);
    QMenu menu(this);
    menu.addAction(tr("&Close"), [&] { closeTabs({tab}); });
    menu.addAction(tr("Close the &Others"), [&] { closeTabs(others); })->setEnabled(!others.isEmpty());
    menu.addAction(tr("Close &All"), [&] { closeTabs(m_tabs); });
    menu.exec(m_bar->mapToGlobal(point));
}

} // namespace sandtable
