#include "widgets/art/conversions.h"

#include <QBuffer>

namespace sandtable {

QString placeAndCause(const Diagnostic& diagnostic)
{
    const QString place = diagnostic.line > 0 ? tr("line %1, column %2").arg(diagnostic.line).arg(diagnostic.column)
                                              : toQt(diagnostic.path);
    return place.isEmpty() ? toQt(diagnostic.message) : place + ": " + toQt(diagnostic.message);
}

std::string pngOf(const QImage& picture)
{
    QBuffer bytes;
    picture.save(&bytes, "PNG");
    return bytes.data().toStdString();
}

} // namespace sandtable
