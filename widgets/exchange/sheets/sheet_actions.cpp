#include "widgets/exchange/sheets/sheet_actions.h"

#include "core/exchange/sheets/type_export.h"
#include "core/files/text/text_file.h"
#include "widgets/common/controls.h"
#include "widgets/common/typing.h"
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

void offerImport(Workspace& workspace, QWidget* parent, const QString& source, const Result<std::string>& bytes)
{
    Result<Sheet> sheet = bytes.and_then([](const std::string& read) { return readSheet(read); });
    if (!sheet) {
        refuse(parent, tr("Nothing was imported from %1.").arg(source), sheet.error());
        return;
    }
    finishTyping(*parent);
    SheetDialog dialog(workspace.document, source, *bytes, std::move(*sheet), parent);
    if (dialog.exec() != QDialog::Accepted || !dialog.preview().encounter)
        return;
    const QString summary = dialog.summary();
    const Encounter imported = dialog.preview().encounter.value();
    workspace.document.edit(tr("Import Unit Types"), [&](Encounter& edited) { edited = imported; });
    emit workspace.noticed(tr("Imported from %1. %2").arg(source, summary));
}

void importFile(Workspace& workspace, QWidget* parent)
{
    QFileDialog dialog(parent, tr("Import Unit Types"), startingFolder(workspace),
                       tr("Sheets (*.csv *.tsv *.tab *.txt);;All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString path = dialog.selectedFiles().value(0);
    offerImport(workspace, parent, QFileInfo(path).fileName(), readFileBytes(path.toStdString(), mostSheetBytes));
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
        offerImport(workspace, parent, tr("the clipboard"), text.toStdString());
}

void addSheetActions(Workspace& workspace, QMenu& menu)
{
    QWidget* parent = menu.parentWidget();
    QMenu* sheets = menu.addMenu(tr("Spreads&heet"));
    sheets->menuAction()->setToolTip(tr("Unit types from and to a spreadsheet"));
    addNewAction(sheets,
                 {"importTypes", tr("&Import Unit Types…"), tr("Make a unit type of each row of a CSV or TSV file")},
                 [=, &workspace] { importFile(workspace, parent); });
    addNewAction(sheets,
                 {"pasteTypes",
                  tr("&Paste Unit Types…"),
                  tr("Import the cells copied from a spreadsheet, with their header"),
                  {},
                  tr("Ctrl+Shift+V")},
                 [=, &workspace] { pasteUnitTypes(workspace, parent); });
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
}

} // namespace sandtable
