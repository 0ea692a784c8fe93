#include "widgets/exchange/sync/sync_dialog.h"

#include "core/base/lists.h"
#include "core/exchange/sync/sync_output.h"
#include "widgets/art/conversions.h"
#include "widgets/exchange/sync/plain_table.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QFontDatabase>
#include <QHeaderView>

namespace sandtable {

SyncDialog::SyncDialog(const Counterpart& linked, SyncWay way, QWidget* parent)
    : QDialog(parent)
    , m_linked(linked)
    , m_way(way)
    , m_file(QFileInfo(toQt(linked.path())).fileName())
    , m_judged(withTreatments(linked.differences(), way))
{
    constexpr qsizetype mostNotes = 6;
    const bool writes = way == SyncWay::WriteBack;
    setWindowTitle((writes ? tr("Write Back to %1") : tr("Reload %1")).arg(m_file));
    resize(980, writes ? 620 : 420);
    sortStably(m_judged, [](const Difference& one) {
        return std::pair(one.changedIn != ChangedIn::Both, one.treatment == Treatment::Leave);
    });
    setUpTable(*m_table, "syncTable", tr("Differences"),
               {tr("Of"), tr("What"), tr("Was"), tr("Here"), tr("In the file"), tr("What happens")});
    m_table->setRowCount(static_cast<int>(m_judged.size()));
    for (std::size_t index = 0; index < m_judged.size(); ++index)
        addRow(index);
    for (int column = 0; column + 1 < m_table->columnCount(); ++column) {
        m_table->resizeColumnToContents(column);
        m_table->setColumnWidth(column, std::clamp(m_table->columnWidth(column) + 12, 80, 150));
    }
    m_lines->setObjectName("syncLines");
    m_lines->setAccessibleName(tr("Lines that change"));
    m_lines->setReadOnly(true);
    m_lines->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_lines->setStyleSheet(
        QString("font-family: '%1';").arg(QFontDatabase::systemFont(QFontDatabase::FixedFont).family()));
    QLabel* heading = makeLabel(tr("Lines that change; the rest of the file stays as it is"), "section");
    QLabel* notes =
        makeWrappingLabel(toQtList(writes ? linked.notes() : linked.warnings()).mid(0, mostNotes).join('\n'), "muted");
    QDialogButtonBox* buttons = makeDialogButtons(*this, writes ? tr("Write") : tr("Reload"));
    m_accept = buttons->button(QDialogButtonBox::Ok);
    makeColumn(this, {}, {m_summary, {m_table, 1}, notes, heading, {m_lines, 1}, buttons});
    notes->setVisible(!notes->text().isEmpty());
    heading->setVisible(writes);
    m_lines->setVisible(writes);
    refresh();
}

void SyncDialog::addRow(std::size_t index)
{
    const Difference& difference = m_judged[index];
    const int row = static_cast<int>(index);
    const bool isConflict = difference.changedIn == ChangedIn::Both;
    const auto setSide = [&](int column, const std::string& text, bool hasChanged) {
        const auto changed = isConflict ? &ThemeColors::warning : &ThemeColors::accent;
        setCell(*m_table, row, column, text.empty() ? tr("none") : toQt(text).simplified(),
                hasChanged ? changed : &ThemeColors::muted);
    };
    setCell(*m_table, row, 0, toQt(difference.subject).simplified());
    setCell(*m_table, row, 1, toQt(captionOf(difference)).simplified());
    setSide(2, difference.was, false);
    setSide(3, difference.here, difference.changedIn != ChangedIn::There);
    setSide(4, difference.there, difference.changedIn != ChangedIn::Here);
    if (isConflict || difference.treatment != Treatment::Leave)
        m_table->setCellWidget(row, 5, makeChoice(index));
    else if (difference.changedIn == ChangedIn::There)
        setCell(*m_table, row, 5, tr("Stays in the file, for Reload to take"), &ThemeColors::muted);
    else if (m_way == SyncWay::Reload)
        setCell(*m_table, row, 5, tr("Yours is kept"), &ThemeColors::muted);
    else
        setCell(*m_table, row, 5, tr("Not written: %1").arg(toQt(difference.obstacle)), &ThemeColors::warning);
}

QWidget* SyncDialog::makeChoice(std::size_t index)
{
    const Difference& difference = m_judged[index];
    const QString name = toQt(difference.subject + ", " + captionOf(difference));
    const auto choose = [this, index](Treatment treatment) {
        m_judged[index].treatment = treatment;
        refresh();
    };
    if (difference.changedIn != ChangedIn::Both) {
        auto* box = new QCheckBox(difference.treatment == Treatment::Give ? tr("Write it") : tr("Take it"));
        box->setAccessibleName(name);
        box->setStyleSheet("padding-left: 6px; background: transparent;");
        box->setChecked(true);
        connect(box, &QCheckBox::toggled, this,
                [choose, treatment = difference.treatment](bool isOn) { choose(isOn ? treatment : Treatment::Leave); });
        return box;
    }
    const std::array treatments{Treatment::Leave, treatmentOf(difference, m_way, Winner::Mine), Treatment::Take};
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->addItems({tr("Conflict: choose…"), treatments[1] == Treatment::Give ? tr("Write mine") : tr("Keep mine"),
                   tr("Take the file's")});
    connect(box, &QComboBox::currentIndexChanged, this,
            [choose, treatments](int place) { choose(treatments.at(static_cast<std::size_t>(place))); });
    return box;
}

void SyncDialog::refresh()
{
    m_settlement = m_linked.settle(m_judged);
    const bool isOpen = conflictsLeftIn(m_judged) > 0;
    m_accept->setEnabled(m_settlement && !isOpen
                         && std::ranges::count(m_judged, Treatment::Leave, &Difference::treatment)
                             < std::ssize(m_judged));
    m_summary->setText(m_settlement ? summary() : toQt(toText(m_settlement.error())));
    setFlag(*m_summary, "wrong", !m_settlement || isOpen);
    showLines();
}

QString SyncDialog::summary() const
{
    if (const auto open = conflictsLeftIn(m_judged); open > 0)
        return tr("Changed both here and in %1: %2. Choose which value each is to have.")
            .arg(m_file, QString::number(open));
    const auto count = [this](Treatment treatment) {
        return QString::number(std::ranges::count(m_judged, treatment, &Difference::treatment));
    };
    return (m_way == SyncWay::WriteBack ? tr("Changes to write to %1: %2") : tr("Changes to take from %1: %2"))
        .arg(m_file, count(m_way == SyncWay::WriteBack ? Treatment::Give : Treatment::Take));
}

void SyncDialog::showLines()
{
    m_lines->clear();
    QTextCursor cursor(m_lines->document());
    for (const ChangedLine& line :
         m_settlement ? std::span<const ChangedLine>(m_settlement->lines) : std::span<const ChangedLine>()) {
        QTextCharFormat format;
        format.setForeground(line.isAdded ? themeColors().good : themeColors().bad);
        cursor.insertText(toQt(toText(std::span(&line, 1))), format);
    }
    m_lines->moveCursor(QTextCursor::Start);
}

} // namespace sandtable
