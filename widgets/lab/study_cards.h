#pragma once

#include <QList>
#include <QString>

class QAction;
class QWidget;

namespace sandtable {

struct StudyGroup {
    QString title;
    QList<QAction*> studies;
};

/// Under each group's title, a large button for each study, which says what it is for.
QWidget* makeStudyCards(const QList<StudyGroup>& groups);

} // namespace sandtable
