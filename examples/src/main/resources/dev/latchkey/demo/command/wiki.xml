<?xml version="1.0" encoding="UTF-8"?>
<gsafeed>
  <header><datasource>wiki</datasource><feedtype>full</feedtype></header>
  <group>
    <acl url="wiki://wiki.example.com/" inheritance-type="and-both-permit">
      <principal scope="group" access="permit">hr</principal>
      <principal scope="group" access="permit">board</principal>
    </acl>
    <acl url="wiki://wiki.example.com/people/" inherit-from="wiki://wiki.example.com/" inheritance-type="child-overrides">
      <principal scope="group" access="permit">hr</principal>
    </acl>
    <acl url="wiki://wiki.example.com/finance/" inherit-from="wiki://wiki.example.com/" inheritance-type="child-overrides">
      <principal scope="group" access="permit">board</principal>
    </acl>
    <record url="wiki://wiki.example.com/guides/annual-leave" mimetype="text/html" last-modified="Mon, 12 Oct 2026 09:00:00 GMT">
      <metadata><meta name="department" content="People"/></metadata>
      <content><![CDATA[<title>Booking annual leave</title><p>Everyone has thirty days of annual leave. Book it in the calendar two weeks ahead, and carry up to five days into the next year.]]></content>
    </record>
    <record url="wiki://wiki.example.com/guides/sick-leave" mimetype="text/html" last-modified="Thu, 3 Sep 2026 09:00:00 GMT">
      <metadata><meta name="department" content="People"/></metadata>
      <content><![CDATA[<title>When you are ill</title><p>Tell your team before ten. Sick leave of more than three days needs a note from a doctor, and does not count against your holidays.]]></content>
    </record>
    <record url="wiki://wiki.example.com/guides/handover" mimetype="text/html" last-modified="Tue, 17 Nov 2026 09:00:00 GMT">
      <metadata><meta name="department" content="Engineering"/></metadata>
      <content><![CDATA[<title>Handing over before a long leave</title><p>List your open work, name a deputy for each service, and move your on-call shifts before your leave begins.]]></content>
    </record>
    <record url="wiki://wiki.example.com/guides/expenses" mimetype="text/html" last-modified="Fri, 21 Aug 2026 09:00:00 GMT">
      <metadata><meta name="department" content="Finance"/></metadata>
      <content><![CDATA[<title>Claiming expenses</title><p>Send receipts within thirty days. Travel by train needs no approval.]]></content>
    </record>
    <record url="wiki://wiki.example.com/people/leave-review" mimetype="text/html" last-modified="Wed, 2 Dec 2026 09:00:00 GMT">
      <acl inherit-from="wiki://wiki.example.com/people/"/>
      <metadata><meta name="department" content="People"/></metadata>
      <content><![CDATA[<title>Draft: a longer parental leave</title><p>We propose to raise paid parental leave from sixteen to twenty weeks from July. The works council has yet to comment.]]></content>
    </record>
    <record url="wiki://wiki.example.com/finance/leave-accruals" mimetype="text/html" last-modified="Mon, 14 Dec 2026 09:00:00 GMT">
      <acl inherit-from="wiki://wiki.example.com/finance/"/>
      <metadata><meta name="department" content="Finance"/></metadata>
      <content><![CDATA[<title>Accruals for untaken leave</title><p>Untaken leave stands at 1,240 days, which is 8% more than a year ago. The provision rises to match.]]></content>
    </record>
    <record url="wiki://wiki.example.com/people/team-survey" mimetype="text/html" last-modified="Fri, 6 Nov 2026 09:00:00 GMT">
      <acl inherit-from="wiki://wiki.example.com/people/">
        <principal scope="group" access="deny">hr</principal>
        <principal scope="group" access="permit">board</principal>
      </acl>
      <metadata><meta name="department" content="People"/></metadata>
      <content><![CDATA[<title>Survey of the People team</title><p>A third of the team would like unpaid leave for study. The answers are for the board alone.]]></content>
    </record>
    <record url="wiki://wiki.example.com/people/typo" mimetype="text/html" last-modified="Fri, 6 Nov 2026 09:00:00 GMT">
      <acl>
        <principal scope="group" access="allow">hr</principal>
      </acl>
      <metadata><meta name="department" content="People"/></metadata>
      <content><![CDATA[<title>A faulty record</title><p>Its ACL is misspelt, so it is rejected.]]></content>
    </record>
  </group>
</gsafeed>
