#pragma once

#include "core/exchange/sync/counterpart.h"
#include "widgets/models/document/document.h"

// Reloading from any linked file, and writing back to it. The file has been compared with the document as it now is.
namespace sandtable {

/// Takes the file's changes as one undo step. A conflict is asked about or, with no parent, left. Empty if the user
/// cancels.
Result<std::optional<Differences>> reloadAsAsked(QWidget* parent, Document& document, const Counterpart& linked,
                                                 const QString& stepName);
/// For the status bar; empty if nothing was taken or left. `command` is the menu's way to settle conflicts.
QString newsOf(const Counterpart& linked, const Differences& judged, const QString& command);

/// Gives what to tell the user, which is nothing if they cancel.
Result<QString> writeBackAsAsked(QWidget& parent, Document& document, const Counterpart& linked);

} // namespace sandtable
