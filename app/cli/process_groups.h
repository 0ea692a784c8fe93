#pragma once

#include <QProcess>

// A shell command may start many programs, so it gets a process group of its own, which can be ended as a whole. Such a
// group does not get the terminal's signals, so one that ends this program ends every group first.
namespace sandtable::cli {

/// The id of its group; 0 if it did not start. On Windows the command is a program and its arguments, and the group is
/// a job.
qint64 startGroup(QProcess& process, const QString& command);
void endGroup(qint64 id);

} // namespace sandtable::cli
