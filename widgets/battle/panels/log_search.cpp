#include "widgets/battle/panels/log_search.h"

#include "widgets/common/word_search.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>

namespace sandtable {

LogSearch::LogSearch(Workspace& workspace, LogTable& table)
    : m_workspace(workspace)
    , m_table(table)
    , m_words(new QLineEdit)
    , m_units(makeMenuButton("logUnits", tr("Show only the lines about some units"), &LogSearch::fillUnits))
    , m_kinds(makeMenuButton("logKinds", tr("Show only some kinds of event"), &LogSearch::fillKinds))
{
    setObjectName("logSearch");
    m_words->setObjectName("logWords");
    m_words->setAccessibleName(tr("Search the log"));
    m_words->setPlaceholderText(tr("Search"));
    m_words->setToolTip(
        tr("Shows the lines that have all of these words. Enter goes to the next, and Shift+Enter back."));
    m_words->setMinimumWidth(50);
    keepKeys(*m_words, {Qt::Key_Escape});
    QToolButton* close = makeButton(makeAction(
        this, {"closeLogSearch", tr("Close"), tr("Show every line again (Esc)"), "cross"}, [this] { dismiss(); }));
    close->setIconSize({12, 12});
    makeRow(this, {QMargins(4, 1, 0, 1), 4}, {{m_words, 1}, m_units, m_kinds, m_count, close});
    hide();

    connect(m_words, &QLineEdit::textChanged, this, &LogSearch::apply);
    connect(&table.lines(), &LogModel::modelReset, this, [this] {
        m_count->setText(m_filter.isEmpty() ? QString() : tr("%1 found").arg(m_table.lines().rowCount()));
    });
    connect(&workspace.document, &Document::opened, this, [this] {
        if (!isHidden())
            dismiss();
    });
    apply();
}

QToolButton* LogSearch::makeMenuButton(const char* name, const QString& tip, void (LogSearch::*fill)(QMenu&))
{
    auto* button = new QToolButton;
    auto* menu = new QMenu(button);
    button->setObjectName(name);
    button->setToolTip(tip);
    button->setProperty("role", "filter");
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(menu);
    menu->setStyleSheet("menu-scrollable: 1");
    connect(menu, &QMenu::aboutToShow, this, [this, menu, fill] {
        menu->clear();
        (this->*fill)(*menu);
    });
    return button;
}

template <typename Item>
void LogSearch::addTick(QMenu& menu, const QString& text, std::set<Item>& ticked, const Item& item)
{
    QAction* action = menu.addAction(plainCaption(text), this, [this, &ticked, item] {
        if (ticked.erase(item) == 0)
            ticked.insert(item);
        apply();
    });
    action->setCheckable(true);
    action->setChecked(ticked.contains(item));
}

void LogSearch::fillUnits(QMenu& menu)
{
    menu.addAction(tr("All units"), this, [this] {
        m_filter.units.clear();
        apply();
    });
    menu.addSeparator();
    const Battle* battle = m_workspace.playback.battle();
    if (battle == nullptr)
        return;
    const World& end = m_workspace.playback.timeline()->head().world();
    for (const UnitId unit : battle->scenario().unitIds())
        if (!m_workspace.viewpoint.on(battle->world()).hides(unit) && !end.isSpare(unit))
            addTick(menu, toQt(battle->scenario().label(unit)), m_filter.units, end.spec(unit).id);
}

void LogSearch::fillKinds(QMenu& menu)
{
    menu.addAction(tr("All events"), this, [this] {
        m_filter.kinds.clear();
        apply();
    });
    menu.addSeparator();
    for (int kind = 0; const QString& name : logKindNames())
        addTick(menu, name, m_filter.kinds, static_cast<LogKind>(kind++));
}

void LogSearch::apply()
{
    const auto caption = [](QToolButton& button, std::size_t count, const QString& all, const QString& one,
                            const QString& some) {
        const QString several = count == 1 ? one : some.arg(count);
        button.setText((count == 0 ? all : several) + " ▾");
        setFlag(button, "narrows", count > 0);
    };
    caption(*m_units, m_filter.units.size(), tr("Units"), tr("1 unit"), tr("%1 units"));
    caption(*m_kinds, m_filter.kinds.size(), tr("Events"), tr("1 kind"), tr("%1 kinds"));
    m_filter.words = searchWords(m_words->text());
    if (m_filter != m_table.lines().filter())
        m_table.setFilter(m_filter);
}

void LogSearch::open()
{
    show();
    m_words->setFocus();
    m_words->selectAll();
}

void LogSearch::showOnly(const std::string& unit)
{
    m_filter.units = {unit};
    show();
    apply();
}

void LogSearch::dismiss()
{
    m_filter = {};
    m_words->clear();
    apply();
    if (isAncestorOf(window()->focusWidget()))
        m_table.setFocus();
    hide();
}

void LogSearch::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        m_table.seekToNextLine(!event->modifiers().testFlag(Qt::ShiftModifier));
    else
        QWidget::keyPressEvent(event);
}

} // namespace sandtable
