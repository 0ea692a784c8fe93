#include "widgets/exchange/sheets/sheet_dialog.h"

#include "core/exchange/sheets/sheet_link.h"
#include "core/files/encounters/file_links.h"
#include "core/files/encounters/rulebook_file.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/common/note_list.h"
#include "widgets/exchange/sheets/column_list.h"
#include "widgets/models/document/disk_copy.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QScrollBar>
#include <QSpinBox>

namespace sandtable {
namespace {

constexpr int mappingWidth = 350;
constexpr int messagesHeight = 120;
constexpr int lastHeaderRow = 9999;

QString capitalised(const QString& text)
{
    return text.left(1).toUpper() + text.mid(1);
}

void addLabelled(QHBoxLayout& line, const QString& text, QWidget* control, const char* name, const QString& tip)
{
    QLabel* label = makeLabel(text);
    label->setBuddy(control);
    control->setObjectName(name);
    control->setAccessibleName(QString(text).remove('&'));
    control->setToolTip(plainTooltip(tip));
    line.addWidget(label);
    line.addWidget(control);
    line.addSpacing(12);
}

} // namespace

QString asSentence(const Diagnostic& fault)
{
    return capitalised(placeAndCause(fault)) + '.';
}

SheetDialog::SheetDialog(const Document& document, const QString& path, std::string bytes, Sheet sheet, QWidget* parent)
    : QDialog(parent)
    , m_document(document)
    , m_path(path)
    , m_bytes(std::move(bytes))
    , m_sheet(std::move(sheet))
{
    setWindowTitle(
        tr("Import Unit Types from %1").arg(path.isEmpty() ? tr("the clipboard") : QFileInfo(path).fileName()));
    makeColumn(this, {.between = 10},
               {makeOptions(), {makeRow(nullptr, {}, {makeMapping(), {makeResults(), 1}}), 1}, makeFooter()});
    resize(1120, 620);
    connect(&document, &Document::changed, this, &SheetDialog::refresh);
    guess();
    m_import->setDefault(true);
    m_import->setFocus();
}

QLayout* SheetDialog::makeOptions()
{
    const Encounter& encounter = m_document.encounter();
    auto* line = new QHBoxLayout;
    m_destination = new QComboBox;
    const QString file = QFileInfo(m_document.path()).fileName();
    m_destination->addItem(file.isEmpty() ? tr("This encounter") : tr("This encounter (%1)").arg(file));
    if (encounter.rulebook)
        m_destination->addItem(tr("Shared rulebook (%1)").arg(QFileInfo(toQt(rulebookNameOf(encounter))).fileName()));
    m_destination->setMaximumWidth(300);
    addLabelled(*line, tr("I&nto"), m_destination, "destination",
                tr("The file that gains the types when you save. A rulebook changes every encounter that uses it."));

    if (!m_sheet.tabs.empty()) {
        m_tab = new QComboBox;
        m_tab->addItems(toQtList(m_sheet.tabs));
        m_tab->setCurrentText(toQt(m_sheet.tab));
        m_tab->setMaximumWidth(220);
        addLabelled(*line, tr("Shee&t"), m_tab, "workbookTab", tr("Which of the workbook's sheets"));
        connect(m_tab, &QComboBox::currentIndexChanged, this, [this] {
            m_isHeaderChosen = false;
            readAgain();
        });
    }

    m_headerRow = new QSpinBox;
    m_headerRow->setRange(1, std::max(lastHeaderRow, static_cast<int>(m_sheet.headerRow)));
    m_headerRow->setValue(static_cast<int>(m_sheet.headerRow));
    addLabelled(*line, tr("&Header row"), m_headerRow, "headerRow", tr("The row that names the columns"));

    m_decimalMark = new QComboBox;
    m_decimalMark->addItems({tr("Automatic"), tr("Point: 1.5"), tr("Comma: 1,5")});
    addLabelled(*line, tr("&Decimal mark"), m_decimalMark, "decimalMark",
                tr("Settles a number such as 1.250, which could be read either way"));

    if (m_sheet.tabs.empty()) {
        m_encoding = makeEncodings();
        addLabelled(*line, tr("&Encoding"), m_encoding, "encoding",
                    tr("Choose another if names show the wrong letters"));
        connect(m_encoding, &QComboBox::currentIndexChanged, this, &SheetDialog::readAgain);
    }

    m_blankResets = new QCheckBox(tr("&Blank cells reset values"));
    m_blankResets->setObjectName("blankResets");
    m_blankResets->setToolTip(tr("Otherwise a type that is already there keeps its value where the cell is blank"));
    line->addWidget(m_blankResets);
    line->addStretch();

    connect(m_destination, &QComboBox::currentIndexChanged, this, &SheetDialog::refresh);
    connect(m_headerRow, &QSpinBox::valueChanged, this, [this] {
        m_isHeaderChosen = true;
        readAgain();
    });
    connect(m_decimalMark, &QComboBox::currentIndexChanged, this, &SheetDialog::refresh);
    connect(m_blankResets, &QCheckBox::toggled, this, &SheetDialog::refresh);
    return line;
}

QComboBox* SheetDialog::makeEncodings() const
{
    auto* box = new QComboBox;
    box->addItem(toQt(m_sheet.encoding), QString());
    for (const auto& [name, script] : {std::pair("Windows-1252", tr("Western")),
                                       {"Windows-1250", tr("Central European")},
                                       {"Windows-1251", tr("Cyrillic")},
                                       {"Windows-1253", tr("Greek")},
                                       {"Windows-1254", tr("Turkish")},
                                       {"Windows-1255", tr("Hebrew")},
                                       {"Windows-1256", tr("Arabic")},
                                       {"Windows-1257", tr("Baltic")},
                                       {"Windows-1258", tr("Vietnamese")},
                                       {"Windows-874", tr("Thai")},
                                       {"Shift_JIS", tr("Japanese")},
                                       {"GB18030", tr("Simplified Chinese")},
                                       {"Big5", tr("Traditional Chinese")},
                                       {"Windows-949", tr("Korean")},
                                       {"Macintosh", tr("Western")},
                                       {"IBM850", tr("MS-DOS")},
                                       {"UTF-8", tr("Unicode")}})
        if (m_sheet.encoding != name)
            box->addItem(tr("%1, %2").arg(name, script), name);
    box->setMaxVisibleItems(box->count());
    box->view()->setMinimumWidth(box->sizeHint().width());
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(12);
    return box;
}

QLayout* SheetDialog::makeMapping()
{
    m_columns = new ColumnList;
    m_columns->setFixedWidth(mappingWidth);
    m_makeStats = makePlainButton("makeStats", tr("Make &Stats of the Other Numbers"),
                                  tr("Each kept column of numbers becomes a stat of your own, for formulas to read"));
    connect(m_columns, &ColumnList::chosen, this, [this](std::size_t column, const ColumnUse& use) {
        const bool isNewStat = use.kind == ColumnUse::Kind::Field && use.key.empty();
        assignColumn(m_uses, column, isNewStat ? newStatFor(m_sheet, m_uses, column) : use);
        refresh();
    });
    connect(m_makeStats, &QPushButton::clicked, this, [this] {
        makeStatsOfNumbers(m_sheet, m_uses);
        m_import->setFocus();
        refresh();
    });
    return makeColumn(nullptr, {}, {m_columns, m_makeStats});
}

QLayout* SheetDialog::makeResults()
{
    m_table = new QTableView;
    m_table->setObjectName("sheetPreview");
    m_table->setAccessibleName(tr("What the import would change"));
    m_table->setModel(&m_preview);
    m_table->setWordWrap(false);
    m_table->setTabKeyNavigation(false);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_table->horizontalHeader()->setResizeContentsPrecision(50);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    m_messages = new NoteList("sheetMessages", tr("Errors and warnings"));
    m_messages->setFixedHeight(messagesHeight);
    connect(m_messages, &NoteList::chosen, this, [this](std::size_t row) {
        if (!m_fault)
            m_table->setCurrentIndex(m_preview.indexOf(preview().diagnostics[row]));
    });
    return makeColumn(nullptr, {}, {m_table, m_messages});
}

QLayout* SheetDialog::makeFooter()
{
    m_summary = makeWrappingLabel({}, "", "sheetSummary");
    QDialogButtonBox* buttons = makeDialogButtons(*this, tr("Import"));
    m_import = buttons->button(QDialogButtonBox::Ok);
    m_import->setObjectName("importSheet");
    m_links = new QCheckBox(tr("&Keep linked to the sheet"));
    m_links->setObjectName("linkSheet");
    m_links->setToolTip(tr("Its changes then come in as it is saved, and yours can be written back to a CSV"));
    m_links->setChecked(!m_path.isEmpty());
    connect(m_links, &QCheckBox::toggled, this, &SheetDialog::refresh);
    if (!m_path.isEmpty())
        return makeRow(nullptr, {}, {{m_summary, 1}, m_links, buttons});
    m_links->setParent(this);
    m_links->hide();
    return makeRow(nullptr, {}, {{m_summary, 1}, buttons});
}

SheetFormat SheetDialog::format() const
{
    return {m_isHeaderChosen ? static_cast<std::size_t>(m_headerRow->value()) : 0,
            m_encoding != nullptr ? m_encoding->currentData().toString().toStdString() : "",
            m_tab != nullptr ? m_tab->currentText().toStdString() : ""};
}

ImportOptions SheetDialog::options() const
{
    return {isIntoRulebook(), m_blankResets->isChecked(), static_cast<DecimalMark>(m_decimalMark->currentIndex())};
}

Encounter SheetDialog::imported() const
{
    Encounter encounter = preview().encounter.value();
    const QString holder = pathOf(m_document, isIntoRulebook() ? FilePart::Rulebook : FilePart::Encounter);
    if (m_links->isChecked())
        linkSheet(encounter, m_sheet, m_uses,
                  {linkTo(m_path.toStdString(), holder.toStdString()), format(), options()});
    return encounter;
}

void SheetDialog::readAgain()
{
    Result<Sheet> sheet = readSheet(m_bytes, format());
    m_fault = sheet ? std::nullopt : std::optional(sheet.error());
    if (sheet)
        m_sheet = std::move(*sheet);
    if (const QSignalBlocker quiet(m_headerRow); !m_isHeaderChosen)
        m_headerRow->setValue(static_cast<int>(m_sheet.headerRow));
    guess();
}

void SheetDialog::guess()
{
    m_uses = guessColumns(m_sheet, m_document.encounter());
    m_columns->setSheet(m_sheet, m_document.encounter());
    refresh();
}

bool SheetDialog::isIntoRulebook() const
{
    return m_destination->currentIndex() == 1 && m_document.encounter().rulebook;
}

void SheetDialog::refresh()
{
    const int scrolled = m_table->verticalScrollBar()->value();
    m_preview.rehearse(m_sheet, m_uses, m_document.encounter(), options());
    m_table->resizeColumnsToContents();
    m_table->verticalScrollBar()->setValue(scrolled);
    m_columns->showUses(m_uses);
    showMessages(m_fault ? Diagnostics{*m_fault} : preview().diagnostics);

    ColumnUses withStats = m_uses;
    makeStatsOfNumbers(m_sheet, withStats);
    m_makeStats->setEnabled(withStats != m_uses);
    const bool isRefused = m_fault || !preview().encounter;
    m_import->setEnabled(!isRefused && (m_links->isChecked() || *preview().encounter != m_document.encounter()));
    m_summary->setText(isRefused ? tr("Nothing can be imported while there is an error. Mend the sheet, or change "
                                      "what the column becomes.")
                                 : summary());
    setFlag(*m_summary, "wrong", isRefused);
}

void SheetDialog::showMessages(const Diagnostics& diagnostics)
{
    std::vector<Note> notes;
    notes.reserve(diagnostics.size());
    for (const Diagnostic& diagnostic : diagnostics) {
        const bool isError = diagnostic.severity == Severity::Error;
        notes.push_back(
            {.icon = isError ? themedIcon("error", &ThemeColors::bad) : themedIcon("warning", &ThemeColors::warning),
             .title = diagnostic.path.empty() ? tr("The sheet") : capitalised(toQt(diagnostic.path)),
             .detail = capitalised(toQt(diagnostic.message)) + '.'});
    }
    m_messages->setVisible(!notes.empty());
    m_messages->setNotes(std::move(notes));
}

QString SheetDialog::summary() const
{
    QString text = tr("Unit types: %1 new, %2 changed, %3 the same.")
                       .arg(preview().count(ImportedType::Outcome::Added))
                       .arg(preview().count(ImportedType::Outcome::Changed))
                       .arg(preview().count(ImportedType::Outcome::Unchanged));
    if (!preview().newStats.empty())
        text += ' ' + tr("New stats: %1.").arg(preview().newStats.size());
    if (isIntoRulebook())
        return text + ' ' + tr("Saving changes the rulebook, for every encounter that uses it.");
    return m_document.encounter().rulebook ? text + ' ' + tr("The rulebook stays as it is.") : text;
}

} // namespace sandtable
