#include "widgets/exchange/sheets/sheet_actions.h"

#include "core/exchange/sheets/type_export.h"
#include "core/files/text/text_file.h"
#include "widgets/common/controls.h"
#include "widgets/common/typing.h"
#include "widgets/exchange/monsters/monster_dialog.h"
#include "widgets/exchange/sheets/linked_sheets.h"
#include "widgets/exchange/sheets/sheet_dialog.h"
#include "widgets/models/document/document_file.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>

namespace sandtable {
namespace {

void refuse(QWidget* parent, const QString& what, const Diagnostic& fault)
{
    QMessageBox box(QMessageBox::Warning, tr("Sandtable"), {}, QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(what + "\n\n" + asSentence(fault));
    box.exec();
}

QString startingFolder(const Workspace& workspace)
{
    return workspace.document.folder().isEmpty() ? QDir::homePath() : workspace.document.folder();
}

void offerMonsters(Workspace& workspace, QWidget* parent, const QString& source, const std::string& bytes)
{
    Result<d20::Bestiary> bestiary = d20::readBestiary(bytes);
    if (!bestiary) {
        refuse(parent, tr("Nothing was imported from %1.").arg(source), bestiary.error());
        return;
    }
    MonsterDialog dialog(workspace.document, source, std::move(*bestiary), parent);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const Result<d20::MonsterImport> done = dialog.carryOut();
    if (!done) {
        refuse(parent, tr("Nothing was imported from %1.").arg(source), done.error());
        return;
    }
    workspace.document.edit(tr("Import Monsters"), [&](Encounter& edited) { edited = done->encounter; });
    QStringList news{tr("Monsters imported from %1: %2. They are among the unit types to place.")
                         .arg(source, QString::number(done->monsters.size()))};
    for (const Diagnostic& warning : done->warnings)
        news << asSentence(warning);
    emit workspace.noticed(news.join(' '));
}

// The path is empty for the clipboard.
void offerImport(Workspace& workspace, QWidget* parent, const QString& path, const Result<std::string>& bytes)
{
    const QString source = path.isEmpty() ? tr("the clipboard") : QFileInfo(path).fileName();
    finishTyping(*parent);
    if (bytes && d20::looksLikeJson(path.toStdString(), *bytes)) {
        offerMonsters(workspace, parent, source, *bytes);
        return;
    }
    Result<Sheet> sheet = bytes.and_then([](const std::string& read) { return readSheet(read); });
    if (!sheet) {
        refuse(parent, tr("Nothing was imported from %1.").arg(source), sheet.error());
        return;
    }
    // The dialog has a list of the workbook's sheets.
    if (sheet->tabs.size() > 1)
        sheet->warnings.pop_back();
    SheetDialog dialog(workspace.document, path, *bytes, std::move(*sheet), parent);
    if (dialog.exec() != QDialog::Accepted || !dialog.preview().encounter)
        return;
    const QString summary = dialog.summary();
    const Encounter imported = dialog.imported();
    workspace.document.edit(tr("Import Unit Types"), [&](Encounter& edited) { edited = imported; });
    emit workspace.noticed(tr("Imported from %1. %2").arg(source, summary));
}

void importFile(Workspace& workspace, QWidget* parent, const QString& title, const QString& filter)
{
    QFileDialog dialog(parent, title, startingFolder(workspace), filter + ";;" + tr("All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString path = dialog.selectedFiles().value(0);
    offerImport(workspace, parent, path, readFileBytes(path.toStdString(), mostSheetBytes));
}

void addLinkActions(Workspace& workspace, QMenu& sheets, QWidget* parent)
{
    auto* linked = new LinkedSheets(workspace.document, &sheets);
    QObject::connect(linked, &LinkedSheets::noticed, &workspace, &Workspace::noticed);
    const auto orRefuse = [parent](const Result<void>& done, const QString& what) {
        if (!done)
            refuse(parent, what.arg(QFileInfo(toQt(done.error().file)).fileName()), done.error());
    };
    const QList<QAction*> needLink{
        addNewAction(&sheets, {"reloadSheet", tr("&Reload"), tr("Take what has changed in the linked sheet")},
                     [=] { orRefuse(linked->reload(*parent), tr("Nothing was reloaded from %1.")); }),
        addNewAction(&sheets,
                     {"writeBackSheet", tr("&Write Changes Back…"),
                      tr("Put the values that were changed here into the cells of the linked CSV")},
                     [=] { orRefuse(linked->writeBack(*parent), tr("Nothing was written to %1.")); }),
        addNewAction(&sheets, {"unlinkSheet", tr("&Unlink"), tr("Keep the unit types, and stop following the sheet")},
                     [=] { linked->unlink(); })};
    QObject::connect(&workspace.document, &Document::checked, &sheets, [needLink, linked] {
        for (QAction* action : needLink)
            action->setEnabled(linked->hasAny());
    });
}

void exportFile(Workspace& workspace, QWidget* parent)
{
    finishTyping(*parent);
    QFileDialog dialog(parent, tr("Export Unit Types"), startingFolder(workspace));
    const QString tabbed = tr("Tab-separated values (*.tsv)");
    dialog.setNameFilters({tr("Comma-separated values (*.csv)"), tabbed});
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("csv");
    dialog.selectFile("unit-types.csv");
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString& filter) { dialog.setDefaultSuffix(filter == tabbed ? "tsv" : "csv"); });
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString path = dialog.selectedFiles().value(0);
    const Encounter& encounter = workspace.document.encounter();
    const Result<void> written = writeExport(workspace.document, path, exportTypesFor(encounter, path.toStdString()));
    if (written)
        emit workspace.noticed(tr("Unit types exported to %1: %2.")
                                   .arg(QDir::toNativeSeparators(path), QString::number(typesIn(encounter).size())));
    else
        refuse(parent, tr("Nothing was exported to %1.").arg(QDir::toNativeSeparators(path)), written.error());
}

void copyTypes(Workspace& workspace, QWidget* parent)
{
    finishTyping(*parent);
    const Encounter& encounter = workspace.document.encounter();
    QApplication::clipboard()->setText(toQt(exportTypes(encounter, '\t')));
    emit workspace.noticed(tr("Unit types copied: %1. Paste them into a spreadsheet.").arg(typesIn(encounter).size()));
}

} // namespace

void pasteUnitTypes(Workspace& workspace, QWidget* parent)
{
    const QString text = QApplication::clipboard()->text();
    if (text.trimmed().isEmpty())
        emit workspace.noticed(tr("There is nothing to paste. In your spreadsheet, copy the rows with their header."));
    else
        offerImport(workspace, parent, {}, text.toStdString());
}

void addSheetActions(Workspace& workspace, QMenu& menu)
{
    QWidget* parent = menu.parentWidget();
    QMenu* sheets = menu.addMenu(tr("Spreads&heet"));
    sheets->menuAction()->setToolTip(tr("Unit types from and to a spreadsheet"));
    addNewAction(sheets,
                 {"importTypes", tr("&Import Unit Types…"),
                  tr("Make a unit type of each row of a CSV or TSV file, or of a workbook")},
                 [=, &workspace] {
                     importFile(workspace, parent, tr("Import Unit Types"),
                                tr("Sheets (*.csv *.tsv *.tab *.txt *.xlsx *.xlsm *.ods)"));
                 });
    addNewAction(sheets,
                 {"pasteTypes",
                  tr("&Paste Unit Types…"),
                  tr("Import the cells copied from a spreadsheet, with their header"),
                  {},
                  tr("Ctrl+Shift+V")},
                 [=, &workspace] { pasteUnitTypes(workspace, parent); });
    sheets->addSeparator();
    addLinkActions(workspace, *sheets, parent);
    sheets->addSeparator();
    const QList<QAction*> needTypes{
        addNewAction(sheets,
                     {"exportTypes", tr("&Export Unit Types…"), tr("Save every unit type as a row of CSV or TSV")},
                     [=, &workspace] { exportFile(workspace, parent); }),
        addNewAction(sheets,
                     {"copyTypes", tr("&Copy Unit Types"), tr("Copy every unit type, to paste into a spreadsheet")},
                     [=, &workspace] { copyTypes(workspace, parent); })};
    QObject::connect(&workspace.document, &Document::checked, sheets, [needTypes, &workspace] {
        for (QAction* action : needTypes)
            action->setEnabled(!typesIn(workspace.document.encounter()).empty());
    });
    addNewAction(
        &menu,
        {"importMonsters", tr("Import d20 Mons&ters…"),
         tr("Make unit types of the monsters in the d20 reference document's JSON")},
        [=, &workspace] { importFile(workspace, parent, tr("Import d20 Monsters"), tr("Monsters (*.json)")); });
}

} // namespace sandtable
