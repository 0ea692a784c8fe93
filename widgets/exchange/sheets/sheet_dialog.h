#pragma once

#include "widgets/exchange/sheets/import_preview.h"
#include "widgets/models/document/document.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QSpinBox;
class QTableView;

namespace sandtable {

class ColumnList;
class NoteList;

/// Maps a sheet's columns to fields, and shows what an import would change. It changes nothing itself.
class SheetDialog : public QDialog {
    Q_OBJECT

public:
    /// The sheet is what readSheet made of the bytes. The path is empty for cells that were pasted.
    SheetDialog(const Document& document, const QString& path, std::string bytes, Sheet sheet, QWidget* parent);

    /// It is of the document as it now is, even if that was reloaded meanwhile.
    const TypeImport& preview() const { return m_preview.result(); }
    QString summary() const;
    /// With its link, if that is wanted. The preview must have no error.
    Encounter imported() const;

private:
    QLayout* makeOptions();
    QComboBox* makeEncodings() const;
    QLayout* makeMapping();
    QLayout* makeResults();
    QLayout* makeFooter();
    SheetFormat format() const;
    ImportOptions options() const;
    void readAgain();
    void guess();
    void refresh();
    void showMessages(const Diagnostics& diagnostics);
    bool isIntoRulebook() const;

    const Document& m_document;
    QString m_path;
    std::string m_bytes;
    Sheet m_sheet;
    /// Why it cannot be read with the header row or the encoding that was asked for.
    std::optional<Diagnostic> m_fault;
    ColumnUses m_uses;
    ImportPreview m_preview;
    QComboBox* m_destination = nullptr;
    QSpinBox* m_headerRow = nullptr;
    /// A workbook has the first, and text the second.
    QComboBox* m_tab = nullptr;
    QComboBox* m_encoding = nullptr;
    QCheckBox* m_links = nullptr;
    /// Until it is, the header is looked for, so that rows can be put above it.
    bool m_isHeaderChosen = false;
    QComboBox* m_decimalMark = nullptr;
    QCheckBox* m_blankResets = nullptr;
    ColumnList* m_columns = nullptr;
    QPushButton* m_makeStats = nullptr;
    QTableView* m_table = nullptr;
    NoteList* m_messages = nullptr;
    QLabel* m_summary = nullptr;
    QPushButton* m_import = nullptr;
};

/// A fault in a sheet as a sentence, without its file.
QString asSentence(const Diagnostic& fault);

} // namespace sandtable
