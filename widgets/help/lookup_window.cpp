#include "widgets/help/lookup_window.h"

#include "widgets/common/controls.h"
#include "widgets/common/word_search.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScreen>
#include <QTreeWidget>

namespace sandtable {
namespace {

QString wordsOfRow(const QTreeWidgetItem& row)
{
    QString text = row.parent() != nullptr ? row.parent()->text(0) : QString();
    for (int column = 0; column < row.columnCount(); ++column)
        text += '\n' + row.text(column);
    return text;
}

} // namespace

void resizeWithinScreen(QWidget& window, QSize wanted)
{
    // The rest is for the title bar, and to show what lies behind.
    window.resize(wanted.boundedTo(window.parentWidget()->screen()->availableSize() * 0.88));
}

LookupWindow::LookupWindow(QWidget& owner, const char* name, const QString& title, int columns)
    : QDialog(&owner)
    , m_search(new QLineEdit)
    , m_list(new QTreeWidget)
    , m_nothing(makeLabel(tr("Nothing has all of those words."), "muted"))
{
    setObjectName(name);
    setWindowTitle(title);
    m_search->setObjectName("lookupSearch");
    m_search->setAccessibleName(tr("Search"));
    m_search->setPlaceholderText(tr("Search, with words in any order"));
    m_search->setClearButtonEnabled(true);
    m_search->installEventFilter(this);
    m_list->setObjectName("lookupList");
    m_list->setAccessibleName(title);
    m_list->setColumnCount(columns);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setItemsExpandable(false);
    m_list->setIndentation(0);
    m_list->setAllColumnsShowFocus(true);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_nothing->hide();
    makeColumn(m_list, {}, {{m_nothing, 0, Qt::AlignCenter}});
    makeColumn(this, {QMargins(8, 8, 8, 8), 6}, {m_search, {m_list, 1}});
    connect(m_search, &QLineEdit::textChanged, this, &LookupWindow::narrow);
}

QTreeWidgetItem* LookupWindow::addGroup(const QString& title)
{
    auto* group = new QTreeWidgetItem(m_list, {title});
    QFont bold = font();
    bold.setBold(true);
    group->setFont(0, bold);
    group->setForeground(0, palette().link());
    group->setFirstColumnSpanned(true);
    group->setExpanded(true);
    group->setSizeHint(0, {0, 2 * fontMetrics().height()});
    return group;
}

QStringList LookupWindow::words() const
{
    return searchWords(m_search->text());
}

void LookupWindow::narrow()
{
    const QStringList wanted = words();
    bool isAnyShown = false;
    for (int index = 0; index < m_list->topLevelItemCount(); ++index) {
        QTreeWidgetItem* top = m_list->topLevelItem(index);
        bool isShown = top->childCount() == 0 && hasAllWords(wordsOfRow(*top), wanted);
        for (int child = 0; child < top->childCount(); ++child) {
            top->child(child)->setHidden(!hasAllWords(wordsOfRow(*top->child(child)), wanted));
            isShown = isShown || !top->child(child)->isHidden();
        }
        top->setHidden(!isShown);
        isAnyShown = isAnyShown || isShown;
    }
    m_nothing->setVisible(!isAnyShown);
}

bool LookupWindow::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Up && key != Qt::Key_Down && key != Qt::Key_PageUp && key != Qt::Key_PageDown)
        return QDialog::eventFilter(watched, event);
    QCoreApplication::sendEvent(m_list, event);
    return true;
}

} // namespace sandtable
