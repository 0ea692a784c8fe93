#pragma once

#include <QLayout>

#include <functional>
#include <vector>

namespace sandtable {

/// A layout whose height follows from its width, by a function that gives each item its place.
class ArrangedLayout final : public QLayout {
public:
    using Items = QList<QLayoutItem*>;
    /// A rectangle for each item, from (0, 0).
    using Arrange = std::function<std::vector<QRect>(const Items& items, int width)>;

    explicit ArrangedLayout(Arrange arrange, QWidget* owner = nullptr);
    ~ArrangedLayout() override;

    void addItem(QLayoutItem* item) override { m_items.push_back(item); }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override;
    Qt::Orientations expandingDirections() const override { return Qt::Horizontal; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {}; }
    QSize minimumSize() const override { return {0, 0}; }
    void setGeometry(const QRect& rect) override;

private:
    Arrange m_arrange;
    Items m_items;
};

inline constexpr int cardGap = 8;

int heightAt(const QLayoutItem& item, int width);
/// In rows of one height and as nearly one length as can be, none narrower than `least`.
std::vector<QRect> inEvenRows(const ArrangedLayout::Items& items, int width, int least);
/// In as many columns of `least` as fit and are needed. Each takes the columns that its own least width needs, at the
/// highest place that is free, and then grows down to meet its neighbours.
std::vector<QRect> inFlowingColumns(const ArrangedLayout::Items& items, const std::vector<int>& leastWidths, int width,
                                    int least);

} // namespace sandtable
