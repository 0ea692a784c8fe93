#pragma once

#include "core/lab/studies/variation.h"
#include "widgets/models/document/document.h"

#include <QHash>
#include <QWidget>

class QComboBox;
class QLineEdit;

namespace sandtable {

/// The fields that a sweep or a tuning turns, each with its range. A blank row is for one more.
class DialList : public QWidget {
    Q_OBJECT

public:
    enum class Use : std::uint8_t { Sweep, Tune };

    DialList(const Document& document, Use use);

    /// Makes this the first field, with a range round its present value.
    void lead(const QString& path);
    /// Fails at the first row that makes no sense.
    Result<std::vector<Dial>> dials() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Row {
        QWidget* whole;
        QComboBox* field;
        /// From, to and, in a sweep, step.
        std::vector<QLineEdit*> numbers;
        /// Of the field that the box names. It is the box's own text where that is a path, or means nothing.
        QString path = {};
    };

    void addRow();
    void offerPaths();
    void suggestRange(const Row& row);
    /// The words that stand for the path in the boxes from now on.
    QString wordsFor(const QString& path);
    void follow(Row& row, const QString& text);
    void showRows();

    const Document& m_document;
    Use m_use;
    std::vector<Row> m_rows;
    QHash<QString, QString> m_pathsByWords;
};

} // namespace sandtable
