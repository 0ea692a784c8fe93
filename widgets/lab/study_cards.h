#pragma once

#include <QList>

class QAction;
class QWidget;

namespace sandtable {

/// A large button for each study, which says what it is for.
QWidget* makeStudyCards(const QList<QAction*>& studies);

} // namespace sandtable
