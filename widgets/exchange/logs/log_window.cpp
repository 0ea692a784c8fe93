#include "widgets/exchange/logs/log_window.h"

#include "core/exchange/logs/log_file.h"
#include "core/files/encounters/story_files.h"
#include "widgets/art/conversions.h"
#include "widgets/exchange/sync/plain_table.h"

#include <QFileDialog>
#include <QMenu>

namespace sandtable {

LogWindow::LogWindow(Document& document, const QString& path, QWidget* parent)
    : QDialog(parent)
    , m_document(document)
    , m_path(path)
    , m_watcher([this] { check(); })
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Verify %1").arg(QFileInfo(path).fileName()));
    setUpTable(*m_table, "logTable", tr("Mismatches and tests"),
               {tr("Line"), tr("Strike or test"), tr("Finding"), tr("The rules, worked out")});
    m_table->setWordWrap(true);
    m_table->setTextElideMode(Qt::ElideNone);
    m_table->setAlternatingRowColors(true);
    m_table->setStyleSheet("QTableView::item { padding: 5px 2px; }");
    for (int column = 0; const int width : {56, 200, 280})
        m_table->setColumnWidth(column++, width);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    QLabel* hint = makeWrappingLabel(tr("Edit the encounter, or save the log again, and this follows."), "muted");
    makeColumn(this, {}, {m_headline, {m_table, 1}, m_caveats, makeRow(nullptr, {}, {{hint, 1}, buttons})});
    resize(1100, 600);
    connect(&document, &Document::checked, this, &LogWindow::check);
    m_watcher.watch({path});
    check();
}

void LogWindow::resizeEvent(QResizeEvent* event)
{
    QDialog::resizeEvent(event);
    m_table->resizeRowsToContents();
}

void LogWindow::check()
{
    m_watcher.renew({m_path});
    m_job.cancel();
    if (!m_document.scenario() && !m_document.isCheckPending()) {
        display(failure(tr("Mend the encounter's errors, and the log will be checked.").toStdString()), {});
        return;
    }
    m_headline->setText(tr("Checking…"));
    setFlag(*m_headline, "wrong", false);
    if (!m_document.scenario())
        return;
    m_job.start([this, scenario = m_document.scenario(), path = m_path.toStdString()](const std::stop_token& stop,
                                                                                      const BackgroundJob::Post& post) {
        const Result<GameLog> log = readOrdinaryBytes(path, mostLogBytes).and_then(readGameLog);
        post([this, warnings = log ? log->warnings : Diagnostics(), found = log.and_then([&](const GameLog& read) {
            return verify(scenario->source(), read, stop);
        })] { display(found, warnings); });
    });
}

void LogWindow::addRow(const QString& line, const QString& subject, const QString& finding, const QString& working,
                       bool isWrong)
{
    const int row = m_table->rowCount();
    m_table->insertRow(row);
    setCell(*m_table, row, 0, line, &ThemeColors::muted);
    setCell(*m_table, row, 1, subject);
    setCell(*m_table, row, 2, finding.left(1).toUpper() + finding.mid(1),
            isWrong ? &ThemeColors::bad : &ThemeColors::good);
    setCell(*m_table, row, 3, working);
    for (int column = 0; column < m_table->columnCount(); ++column)
        m_table->item(row, column)->setTextAlignment(Qt::AlignLeft | Qt::AlignTop);
}

void LogWindow::display(const Result<Verification>& found, const Diagnostics& warnings)
{
    constexpr std::size_t mostShown = 200;
    m_headline->setText(toQt(found ? headlineOf(*found) : toText(found.error())));
    setFlag(*m_headline, "wrong", !found || !found->agrees());
    m_table->setRowCount(0);
    const Verification shown = found.value_or(Verification());
    QStringList caveats = toQtList(shown.caveats);
    for (const Diagnostic& warning : warnings)
        caveats << tr("In the log, %1.").arg(toQt(warning.message));
    if (shown.mismatches.size() > mostShown)
        caveats.prepend(tr("The first %1 impossible results are shown.").arg(mostShown));
    m_caveats->setText(caveats.join('\n'));
    m_caveats->setVisible(!caveats.isEmpty());
    for (const BiasTest& test : std::span(shown.tests).first(std::min(mostShown, shown.tests.size())))
        addRow({}, toQt(titleOf(test)), toQt(figuresOf(test)), toQt(test.working), test.isBiased);
    for (const Mismatch& mismatch : std::span(shown.mismatches).first(std::min(mostShown, shown.mismatches.size())))
        addRow(QString::number(mismatch.line), toQt(mismatch.strike), toQt(mismatch.cause), toQt(mismatch.working),
               true);
    m_table->resizeRowsToContents();
}

void addLogAction(Workspace& workspace, QMenu& menu, QWidget& tab)
{
    addNewAction(
        &menu,
        {"verifyLog", tr("Verify a Game's Log…"), tr("Check what really happened in your game against these rules")},
        [&workspace, &tab] {
            const QString path = QFileDialog::getOpenFileName(
                &tab, tr("Verify a Game's Log"), workspace.document.folder(),
                tr("Logs (*.csv *.tsv *.jsonl *.ndjson *.log *.txt)") + ";;" + tr("All files (*)"));
            if (!path.isEmpty())
                (new LogWindow(workspace.document, path, &tab))->show();
        });
    menu.addSeparator();
}

} // namespace sandtable
