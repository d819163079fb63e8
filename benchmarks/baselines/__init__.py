"""The programs that Knobel is measured against."""
