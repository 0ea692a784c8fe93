#pragma once

#include "widgets/common/controls.h"
#include "widgets/forms/form_target.h"

#include <QLineEdit>
#include <QScrollArea>
#include <QWidget>

#include <map>

namespace sandtable {

class FieldRow;

/// A form generated from field descriptions, in groups, with a filter box and help for the field in use.
class FieldForm : public QWidget {
    Q_OBJECT

public:
    FieldForm(const char* name, std::unique_ptr<FormTarget> target);
    ~FieldForm() override;

    /// Does nothing for a key that the form does not have.
    void focusField(std::string_view key);

private:
    QWidget* makeRows();
    /// For when the target's fields have changed.
    void remakeRows();
    void refresh();
    void filter();

    std::unique_ptr<FormTarget> m_target;
    QLabel* m_title = makeLabel({}, "headline");
    QLabel* m_notice = makeLabel({}, "shared", "notice");
    std::vector<const FieldInfo*> m_fields;
    QLineEdit* m_filter = new QLineEdit;
    QScrollArea* m_scroll = new QScrollArea;
    QLabel* m_empty = makeWrappingLabel({}, "muted");
    QLabel* m_help = makeLabel({}, "help");
    std::vector<FieldRow*> m_rows;
    std::map<std::string_view, QLabel*> m_headings;
};

} // namespace sandtable
