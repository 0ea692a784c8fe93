#include "widgets/project/project_panel.h"

#include "widgets/project/project_row_painter.h"

#include <QDir>
#include <QKeyEvent>
#include <QLineEdit>

namespace sandtable {

ProjectPanel::ProjectPanel(const Project& project, const ProjectOdds& odds)
    : m_project(project)
    , m_odds(odds)
    , m_rows(new ProjectRows(project, odds, this))
{
    setObjectName("projectPanel");
    setProperty("helpTopic", "projects.md");
    setAttribute(Qt::WA_StyledBackground);
    setMinimumWidth(170);
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* filter = new QLineEdit;
    filter->setObjectName("projectFilter");
    filter->setPlaceholderText(tr("Find a file"));
    filter->setAccessibleName(filter->placeholderText());
    filter->setClearButtonEnabled(true);
    auto* painter = new ProjectRowPainter(*m_rows, *m_list);
    m_list->setObjectName("projectFiles");
    m_list->setAccessibleName(tr("The project's files"));
    m_list->setModel(m_rows);
    m_list->setItemDelegate(painter);
    m_list->setMouseTracking(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    m_list->installEventFilter(this);
    keepKeys(*m_list,
             {Qt::Key_Return, Qt::Key_Enter, Qt::Key_Up, Qt::Key_Down, Qt::Key_Home, Qt::Key_End, Qt::Key_Delete});
    m_top = makeRow(nullptr, {QMargins(8, 3, 4, 2), 2}, {{m_name, 1}});
    makeColumn(this, noGaps, {m_top, makeRow(nullptr, {QMargins(6, 0, 6, 4)}, {filter}), {m_list, 1}, m_progress});

    connect(filter, &QLineEdit::textChanged, m_rows, &ProjectRows::setFilter);
    connect(m_list, &QListView::clicked, this, &ProjectPanel::choose);
    connect(m_list, &QWidget::customContextMenuRequested, this, [this](QPoint point) {
        const ProjectFile* file = m_rows->fileAt(m_list->indexAt(point));
        emit menuRequested(file != nullptr ? file->path : QString(), m_list->viewport()->mapToGlobal(point));
        markCurrent(m_current);
    });
    connect(m_rows, &QAbstractItemModel::modelReset, this, [this] { markCurrent(m_current); });
    connect(&project, &Project::opened, this, [this, filter, painter] {
        m_name->setText(m_project.name());
        m_name->setToolTip(plainTooltip(QDir::toNativeSeparators(m_project.folder())));
        filter->clear();
        painter->forgetPictures();
        refreshProgress();
    });
    connect(&project, &Project::scanned, this, &ProjectPanel::refreshProgress);
    connect(&odds, &ProjectOdds::changed, this, &ProjectPanel::refreshProgress);
}

void ProjectPanel::markCurrent(const QString& path)
{
    m_current = canonicalPath(path);
    m_list->setCurrentIndex(m_rows->indexOf(m_current));
}

void ProjectPanel::offer(QAction* action)
{
    m_top->addWidget(makeButton(action));
}

bool ProjectPanel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool opens = (key == Qt::Key_Return || key == Qt::Key_Enter) && m_list->currentIndex().isValid();
    if (opens)
        choose(m_list->currentIndex());
    return opens;
}

void ProjectPanel::choose(const QModelIndex& index)
{
    const ProjectRow row = m_rows->rowAt(index);
    if (row.role == ProjectRow::Role::File)
        emit openRequested(row.key);
    else if (row.role == ProjectRow::Role::NewEncounter)
        emit newEncounterRequested();
    else if (row.role == ProjectRow::Role::NewCampaign)
        emit newCampaignRequested();
    markCurrent(m_current);
}

void ProjectPanel::refreshProgress()
{
    QStringList lines;
    if (m_project.isCutShort())
        lines << tr("The rest is left out: a project holds %L1 JSON files, among %L2 of any kind.")
                     .arg(mostProjectFiles)
                     .arg(mostFolderEntries);
    if (m_project.isScanning() && m_project.files().empty())
        lines << tr("Reading the folder…");
    else if (const int waiting = m_odds.waitingFor(ProjectOdds::Due::Practice); waiting > 0)
        lines << tr("Counting the odds: %1 to go").arg(waiting);
    m_progress->setText(lines.join('\n'));
    m_progress->setVisible(!lines.isEmpty());
}

} // namespace sandtable
